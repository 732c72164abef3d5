package dev.inlay.engine.operator.join;

import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A set of whole numbers as one bit for each number in their range. It never holds NULL. */
final class KeyBitmap implements LongFilter {
  /** At this many bits a row, a bitmap is about as large as a hash table and still much faster. */
  private static final long MAX_BITS_PER_ROW = 512;

  /** A bitmap this small stays in the processor's cache, and takes no time to clear. */
  private static final long SMALL_BITS = 1 << 18;

  private static final long MAX_BITS = 1 << 30;

  private final long low;

  /** The offset of the first bit beyond the range, which stands for all numbers outside it. */
  private final long span;

  private final long[] words;

  private KeyBitmap(long low, long span) {
    this.low = low;
    this.span = span;
    this.words = new long[(int) (span >>> 6) + 1];
  }

  /** The values of some rows, or null if they are not all longs, or lie too far apart. */
  static @Nullable KeyBitmap of(Vector column, int[] rows) {
    if (!(column instanceof LongVector longs) || rows.length == 0) {
      return null;
    }
    long[] values = longs.values();
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row : rows) {
      if (longs.isNull(row)) {
        return null;
      }
      low = Math.min(low, values[row]);
      high = Math.max(high, values[row]);
    }
    long allowed = Math.min(MAX_BITS, SMALL_BITS + MAX_BITS_PER_ROW * rows.length);
    if (Long.compareUnsigned(high - low, allowed) >= 0) {
      return null;
    }
    KeyBitmap bitmap = new KeyBitmap(low, high - low + 1);
    for (int row : rows) {
      long offset = values[row] - low;
      bitmap.words[(int) (offset >>> 6)] |= 1L << offset;
    }
    return bitmap;
  }

  /** An exact vector as longs. A value too large for one is in no bitmap, and so becomes NULL. */
  static LongVector asLongs(Vector exact) {
    Vector flat = exact.flatten();
    if (flat instanceof LongVector longs) {
      return longs;
    }
    long[] values = new long[flat.size()];
    boolean[] nulls = new boolean[flat.size()];
    for (int row = 0; row < values.length; row++) {
      if (flat.get(row) instanceof Long value) {
        values[row] = value;
      } else {
        nulls[row] = true;
      }
    }
    return new LongVector(values, nulls, values.length);
  }

  /**
   * Removes from the first {@code count} rows those that are NULL, and returns how many are left.
   */
  static int dropNulls(Vector column, int[] rows, int count) {
    if (!column.mayHaveNulls()) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      kept += column.isNull(rows[kept]) ? 0 : 1;
    }
    return kept;
  }

  long low() {
    return low;
  }

  long high() {
    return low + span - 1;
  }

  long[] words() {
    return words;
  }

  @Override
  public int select(LongVector column, int[] into) {
    long[] values = column.values();
    int count = 0;
    for (int row = 0; row < column.size(); row++) {
      long offset = values[row] - low;
      offset = offset + Long.MIN_VALUE < span + Long.MIN_VALUE ? offset : span;
      into[count] = row;
      count += (int) (words[(int) (offset >>> 6)] >>> offset) & 1;
    }
    return dropNulls(column, into, count);
  }
}
