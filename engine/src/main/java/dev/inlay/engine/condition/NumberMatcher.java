package dev.inlay.engine.condition;

import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.math.BigInteger;
import java.util.Arrays;

/** Matches longs, and doubles by their {@link Values#orderKey}, against closed ranges of longs. */
final class NumberMatcher extends ValueMatcher {
  private static final BigInteger MIN = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger MAX = BigInteger.valueOf(Long.MAX_VALUE);

  private final long[] lows;
  private final long[] highs;

  NumberMatcher(ValueSet wanted) {
    super(wanted);
    long[] starts = new long[wanted.ranges().size()];
    long[] ends = new long[starts.length];
    int count = 0;
    for (Range range : wanted.ranges()) {
      // A long IN list is all such points, and each reader of a row group makes a matcher of it.
      if (range.low() instanceof Long point && range.isPoint()) {
        starts[count] = point;
        ends[count++] = point;
        continue;
      }
      BigInteger low =
          range.low() == null ? MIN : key(range.low(), range.lowInclusive() ? 0 : 1).max(MIN);
      BigInteger high =
          range.high() == null ? MAX : key(range.high(), range.highInclusive() ? 0 : -1).min(MAX);
      if (low.compareTo(high) <= 0) {
        starts[count] = low.longValue();
        ends[count++] = high.longValue();
      }
    }
    lows = Arrays.copyOf(starts, count);
    highs = Arrays.copyOf(ends, count);
  }

  private static BigInteger key(Object bound, int step) {
    Object exact = bound instanceof Double value ? (Object) Values.orderKey(value) : bound;
    return Values.toBigInteger(exact).add(BigInteger.valueOf(step));
  }

  @Override
  boolean matches(Vector flat, int row) {
    if (flat instanceof LongVector longs) {
      return contains(longs.values()[row]);
    }
    if (flat instanceof DoubleVector doubles) {
      return contains(Values.orderKey(doubles.values()[row]));
    }
    return super.matches(flat, row);
  }

  @Override
  int selectValues(Vector flat, int[] into) {
    if (lows.length == 0) {
      return 0;
    }
    long[] keys =
        flat instanceof DoubleVector doubles ? orderKeys(doubles) : ((LongVector) flat).values();
    return lows.length == 1
        ? selectBetween(keys, flat.size(), into)
        : selectAny(keys, flat.size(), into);
  }

  private int selectBetween(long[] keys, int size, int[] into) {
    // The test is arithmetic, so that no branch is mispredicted. It needs a span below half of all
    // longs, so a wider range is tested by the gap that it leaves.
    boolean wide = highs[0] - lows[0] < 0;
    long low = wide ? highs[0] + 1 : lows[0];
    long span = (wide ? lows[0] - 1 : highs[0]) - low;
    int flip = wide ? 0 : 1;
    int count = 0;
    for (int row = 0; row < size; row++) {
      long distance = keys[row] - low;
      into[count] = row;
      count += (int) ((distance | (span - distance)) >>> 63) ^ flip;
    }
    return count;
  }

  private int selectAny(long[] keys, int size, int[] into) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      into[count] = row;
      count += contains(keys[row]) ? 1 : 0;
    }
    return count;
  }

  private boolean contains(long key) {
    if (lows.length == 0) {
      return false;
    }
    int at = 0;
    for (int span = lows.length; span > 1; span -= span >>> 1) {
      int middle = at + (span >>> 1);
      at = lows[middle] <= key ? middle : at;
    }
    return lows[at] <= key && key <= highs[at];
  }

  private static long[] orderKeys(DoubleVector doubles) {
    long[] keys = new long[doubles.size()];
    for (int row = 0; row < keys.length; row++) {
      keys[row] = Values.orderKey(doubles.values()[row]);
    }
    return keys;
  }
}
