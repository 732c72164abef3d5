package dev.inlay.engine.operator.join;

import dev.inlay.engine.operator.hash.KeyIds;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Numbers whole numbers by how many smaller ones a bitmap holds. A miss costs one bit of a
 * structure that is a twentieth the size of an array of ids, and so tends to stay in the
 * processor's cache.
 */
final class KeyRanks implements KeyIds {
  private final KeyBitmap bitmap;
  private final long low;
  private final long[] words;

  /** How many bits are set before each word, and after the last. */
  private final int[] before;

  private KeyRanks(KeyBitmap bitmap) {
    this.bitmap = bitmap;
    this.low = bitmap.low();
    this.words = bitmap.words();
    this.before = new int[words.length + 1];
    for (int word = 0; word < words.length; word++) {
      before[word + 1] = before[word] + Long.bitCount(words[word]);
    }
  }

  /** Writes the id of each of the rows, or returns null if their values do not suit a bitmap. */
  static @Nullable KeyRanks assign(Vector column, int[] rows, int[] ids) {
    KeyBitmap bitmap = KeyBitmap.of(column, rows);
    if (bitmap == null) {
      return null;
    }
    KeyRanks ranks = new KeyRanks(bitmap);
    ranks.rank(((LongVector) column).values(), rows, rows.length, ids);
    return ranks;
  }

  KeyBitmap bitmap() {
    return bitmap;
  }

  @Override
  public int size() {
    return before[words.length];
  }

  @Override
  public Finder newFinder() {
    return (keys, rows, ids) -> {
      LongVector column = KeyBitmap.asLongs(keys.column(0));
      int count = bitmap.select(column, rows);
      rank(column.values(), rows, count, ids);
      return count;
    };
  }

  @Override
  public long retainedBytes() {
    return (long) (Long.BYTES + Integer.BYTES) * words.length;
  }

  private void rank(long[] values, int[] rows, int count, int[] ids) {
    for (int i = 0; i < count; i++) {
      long offset = values[rows[i]] - low;
      int word = (int) (offset >>> 6);
      ids[i] = before[word] + Long.bitCount(words[word] & ((1L << offset) - 1));
    }
  }
}
