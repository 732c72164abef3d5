package dev.inlay.engine.operator.join;

import dev.inlay.engine.operator.hash.Hashing;
import dev.inlay.engine.vector.LongVector;

/**
 * A bloom filter of longs that lie too far apart for a bitmap. A value's two bits share one word.
 */
final class KeyBloom implements LongFilter {
  /** A larger filter would not stay in the processor's cache. */
  static final int MAX_VALUES = 1 << 20;

  private static final int VALUES_PER_WORD = 2;
  private static final int MIN_WORDS = 512;

  private final long[] words;

  KeyBloom(long[] values, int[] rows) {
    words = new long[Math.max(MIN_WORDS, Integer.highestOneBit(rows.length / VALUES_PER_WORD))];
    for (int row : rows) {
      long hash = Hashing.mix(0, values[row]);
      words[wordOf(hash)] |= bitsOf(hash);
    }
  }

  @Override
  public int select(LongVector column, int[] into) {
    long[] values = column.values();
    int count = 0;
    for (int row = 0; row < column.size(); row++) {
      long hash = Hashing.mix(0, values[row]);
      into[count] = row;
      count += (bitsOf(hash) & ~words[wordOf(hash)]) == 0 ? 1 : 0;
    }
    return KeyBitmap.dropNulls(column, into, count);
  }

  private int wordOf(long hash) {
    return (int) hash & (words.length - 1);
  }

  private static long bitsOf(long hash) {
    return (1L << (hash >>> 58)) | (1L << (hash >>> 52));
  }
}
