package dev.inlay.engine.condition;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Matches text and binary values where they lie, without boxing them. */
final class BytesMatcher extends ValueMatcher {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Range[] ranges;

  BytesMatcher(ValueSet wanted) {
    super(wanted);
    ranges = wanted.ranges().toArray(Range[]::new);
  }

  @Override
  int selectValues(Vector flat, int[] into) {
    if (ranges.length == 1 && ranges[0].isPoint()) {
      return selectEqual(
          (BytesVector) flat, ((Bytes) requireNonNull(ranges[0].low())).array(), into);
    }
    return selectWhere(row -> matches(flat, row), flat.size(), into);
  }

  private static int selectEqual(BytesVector vector, byte[] value, int[] into) {
    byte[] data = vector.data();
    int[] starts = vector.starts();
    int[] ends = vector.ends();
    // Keys tend to share their beginnings, so the last word rules a row out soonest.
    boolean hasWord = value.length >= Long.BYTES;
    long lastWord = hasWord ? (long) WORD.get(value, value.length - Long.BYTES) : 0;
    int count = 0;
    for (int row = 0; row < vector.size(); row++) {
      int end = ends[row];
      if (end - starts[row] == value.length
          && (!hasWord || (long) WORD.get(data, end - Long.BYTES) == lastWord)
          && Arrays.equals(data, starts[row], end, value, 0, value.length)) {
        into[count++] = row;
      }
    }
    return count;
  }

  @Override
  boolean matches(Vector flat, int row) {
    BytesVector vector = (BytesVector) flat;
    int from = 0;
    int to = ranges.length;
    while (from < to) {
      int middle = (from + to) >>> 1;
      Range range = ranges[middle];
      if (range.low() != null
          && compare(vector, row, range.low()) < (range.lowInclusive() ? 0 : 1)) {
        to = middle;
      } else if (range.high() != null
          && compare(vector, row, range.high()) > (range.highInclusive() ? 0 : -1)) {
        from = middle + 1;
      } else {
        return true;
      }
    }
    return false;
  }

  private static int compare(BytesVector vector, int row, Object bound) {
    byte[] bytes = ((Bytes) bound).array();
    return Arrays.compareUnsigned(
        vector.data(), vector.starts()[row], vector.ends()[row], bytes, 0, bytes.length);
  }
}
