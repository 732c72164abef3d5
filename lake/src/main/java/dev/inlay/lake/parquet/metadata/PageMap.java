package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import java.util.List;

/** What a sidecar knows of where a chunk's rows lie: a whole trail, or slices, or nothing. */
public record PageMap(PageTrail trail, List<Slice> slices) {
  public static final PageMap NONE = new PageMap(PageTrail.NONE, List.of());

  public static PageMap read(ByteCursor in, Chunk chunk) {
    return new PageMap(PageTrail.read(in, chunk), Slice.read(in, chunk));
  }

  public boolean isEmpty() {
    return trail.reach() == 0 && slices.isEmpty();
  }

  public void write(Chunk chunk, ByteSink out) {
    trail.write(out);
    Slice.write(slices, chunk, out);
  }
}
