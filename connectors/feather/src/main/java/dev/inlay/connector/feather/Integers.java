package dev.inlay.connector.feather;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.util.List;
import org.apache.arrow.flatbuf.Int;

/** Little-endian integers of one width. Unsigned longs keep their bits. */
record Integers(int bytes, boolean signed) {
  static final Integers INT8 = new Integers(Byte.BYTES, true);
  static final Integers INT32 = new Integers(Integer.BYTES, true);
  static final Integers INT64 = new Integers(Long.BYTES, true);

  static Integers of(Int type) {
    int bits = type.bitWidth();
    Malformed.require(List.of(8, 16, 32, 64).contains(bits), "an integer has no known width");
    return new Integers(bits / Byte.SIZE, type.isSigned());
  }

  long get(Buffer buffer, long index) {
    int at = buffer.locate(index * bytes, bytes);
    int spare = Long.SIZE - Byte.SIZE * bytes;
    long high = ByteCursor.longAt(buffer.window(), at) << spare;
    return signed ? high >> spare : high >>> spare;
  }

  /** Zero for a negative row. */
  long[] gather(Buffer buffer, int[] rows) {
    long[] values = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      values[i] = rows[i] < 0 ? 0 : get(buffer, rows[i]);
    }
    return values;
  }
}
