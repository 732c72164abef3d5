package dev.inlay.connector.orc;

import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.metadata.Place;
import java.io.IOException;
import java.util.function.Supplier;

/** Gives a failure its place. ORC's decoders meet damage with exceptions of any kind. */
final class Guard {
  /** Work on the bytes of a file. */
  interface Work<T> {
    T run() throws IOException;
  }

  private Guard() {}

  static <T> T run(Supplier<Place> place, Work<T> work) {
    try {
      return work.run();
    } catch (Malformed | InlayException | OutOfMemoryError e) {
      throw place.get().explain(e);
    } catch (IOException | RuntimeException e) {
      throw place.get().explain(new Malformed("its bytes are not valid ORC", e));
    }
  }
}
