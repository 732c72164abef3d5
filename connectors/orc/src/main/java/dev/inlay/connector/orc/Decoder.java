package dev.inlay.connector.orc;

import dev.inlay.engine.vector.Vector;
import java.io.IOException;
import org.apache.orc.impl.BitFieldReader;
import org.jspecify.annotations.Nullable;

/** Decodes one column. Its streams hold nothing for a NULL, nor for a row whose parent is NULL. */
abstract class Decoder {
  private final @Nullable BitFieldReader present;

  Decoder(@Nullable BitFieldReader present) {
    this.present = present;
  }

  /** The next rows, with a NULL wherever {@code absent} says that the parent has no value. */
  final Vector read(int count, boolean @Nullable [] absent) throws IOException {
    if (present == null) {
      return readValues(count, absent);
    }
    boolean[] nulls = new boolean[count];
    boolean any = false;
    for (int row = 0; row < count; row++) {
      nulls[row] = isNull(absent, row) || present.next() == 0;
      any |= nulls[row];
    }
    return readValues(count, any ? nulls : null);
  }

  /** Passes rows in which the parent has a value. */
  final void skip(long count) throws IOException {
    long values = present == null ? count : 0;
    for (long row = 0; present != null && row < count; row++) {
      values += present.next();
    }
    if (values > 0) {
      skipValues(values);
    }
  }

  abstract Vector readValues(int count, boolean @Nullable [] nulls) throws IOException;

  abstract void skipValues(long count) throws IOException;

  static boolean isNull(boolean @Nullable [] nulls, int row) {
    return nulls != null && nulls[row];
  }
}
