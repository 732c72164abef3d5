package dev.inlay.engine.operator.hash;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives dense ids to rows of longs, in order of first appearance.
 *
 * <p>While the words are small, as codes of text, dates and serial numbers are, a row's words are
 * packed into an index into an array. Otherwise they are hashed. Either index can be built from the
 * stored rows, so the choice is made again for every batch.
 */
final class WordTable {
  /** A direct index may have this many entries, or a few for each row stored if that is more. */
  private static final int SMALL_DIRECT_ENTRIES = 1 << 16;

  private static final int DIRECT_ENTRIES_PER_ROW = 16;
  private static final int MAX_DIRECT_BITS = 28;
  private static final int MAX_WORDS = Integer.MAX_VALUE - 16;

  private final int width;

  /** For each column, the bits that its words so far have needed. */
  private final int[] bits;

  /** The stored rows, one after another. */
  private long[] words;

  private int size;

  /** Each id plus one, by packed words. At most one of the two indexes exists. */
  private int @Nullable [] direct;

  private @Nullable Slots slots;

  private int[] scratch = {};

  WordTable(int width) {
    this.width = width;
    this.bits = new int[width];
    this.words = new long[width];
  }

  int size() {
    return size;
  }

  /** Writes the id of each row, whose words are {@code columns[c][row]}, adding the new ones. */
  void assign(long[][] columns, int count, int[] ids) {
    if (scratch.length < count) {
      scratch = new int[count];
    }
    int totalBits = measure(columns, count);
    if (totalBits <= MAX_DIRECT_BITS
        && 1L << totalBits
            <= Math.max(SMALL_DIRECT_ENTRIES, (long) DIRECT_ENTRIES_PER_ROW * size)) {
      assignDirect(directIndex(totalBits), columns, count, ids);
    } else {
      assignHashed(hashIndex(), columns, count, ids);
    }
  }

  /**
   * Writes the rows that are stored here and their ids, and returns their count. It changes
   * nothing.
   */
  int find(long[][] columns, int count, int[] rows, int[] ids) {
    if (direct != null) {
      findDirect(direct, columns, count, ids);
    } else if (slots != null) {
      findHashed(slots, columns, count, rows, ids);
    } else {
      return 0;
    }
    int found = 0;
    for (int row = 0; row < count; row++) {
      int id = ids[row];
      rows[found] = row;
      ids[found] = id;
      found += ~id >>> 31;
    }
    return found;
  }

  private void findDirect(int[] index, long[][] columns, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      long packed = 0;
      long excess = 0;
      for (int column = 0; column < width; column++) {
        packed = (packed << bits[column]) | columns[column][row];
        excess |= columns[column][row] >>> bits[column];
      }
      ids[row] = excess == 0 ? index[(int) packed] - 1 : Slots.EMPTY;
    }
  }

  private void findHashed(Slots index, long[][] columns, int count, int[] hashes, int[] ids) {
    hash(columns, count, hashes);
    // This loop has no branch, so its cache misses overlap.
    for (int row = 0; row < count; row++) {
      ids[row] = index.guess(hashes[row]);
    }
    for (int row = 0; row < count; row++) {
      if (ids[row] != Slots.EMPTY) {
        ids[row] = probe(index, hashes[row], columns, row);
      }
    }
  }

  /** One column's words for the given ids. */
  long[] column(int column, int[] ids, int count) {
    long[] gathered = new long[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = words[ids[i] * width + column];
    }
    return gathered;
  }

  long retainedBytes() {
    return (long) Long.BYTES * words.length
        + (direct == null ? 0 : (long) Integer.BYTES * direct.length)
        + (slots == null ? 0 : slots.retainedBytes());
  }

  private int measure(long[][] columns, int count) {
    int total = 0;
    for (int column = 0; column < width; column++) {
      if (bits[column] <= MAX_DIRECT_BITS) {
        bits[column] = Math.max(bits[column], bitsNeeded(columns[column], count));
      }
      total += bits[column];
    }
    return total;
  }

  private static int bitsNeeded(long[] column, int count) {
    long union = 0;
    for (int row = 0; row < count; row++) {
      union |= column[row];
    }
    return Long.SIZE - Long.numberOfLeadingZeros(union);
  }

  /** No column's bits ever shrink, so an index of the right length has the right layout. */
  private int[] directIndex(int totalBits) {
    if (direct == null || direct.length != 1 << totalBits) {
      slots = null;
      direct = new int[1 << totalBits];
      for (int id = 0; id < size; id++) {
        int packed = 0;
        for (int column = 0; column < width; column++) {
          packed = (packed << bits[column]) | (int) words[id * width + column];
        }
        direct[packed] = id + 1;
      }
    }
    return direct;
  }

  private Slots hashIndex() {
    if (slots == null) {
      direct = null;
      slots = new Slots();
      for (int id = 0; id < size; id++) {
        long hash = 0;
        for (int column = 0; column < width; column++) {
          hash = Hashing.mix(hash, words[id * width + column]);
        }
        slots.add(Hashing.finish(hash));
      }
    }
    return slots;
  }

  private void assignDirect(int[] index, long[][] columns, int count, int[] ids) {
    int[] packed = scratch;
    Arrays.fill(packed, 0, count, 0);
    for (int column = 0; column < width; column++) {
      pack(columns[column], bits[column], count, packed);
    }
    // This loop has no branch, so its cache misses overlap.
    int signs = 0;
    for (int row = 0; row < count; row++) {
      ids[row] = index[packed[row]] - 1;
      signs |= ids[row];
    }
    if (signs >= 0) {
      return;
    }
    for (int row = 0; row < count; row++) {
      if (ids[row] < 0) {
        if (index[packed[row]] == 0) {
          index[packed[row]] = store(columns, row) + 1;
        }
        ids[row] = index[packed[row]] - 1;
      }
    }
  }

  private static void pack(long[] column, int shift, int count, int[] packed) {
    for (int row = 0; row < count; row++) {
      packed[row] = (packed[row] << shift) | (int) column[row];
    }
  }

  /**
   * Guesses and checks in loops with no branch, whose cache misses overlap, then probes the rest.
   */
  private void assignHashed(Slots index, long[][] columns, int count, int[] ids) {
    int[] hashes = scratch;
    hash(columns, count, hashes);
    for (int row = 0; row < count; row++) {
      ids[row] = index.guess(hashes[row]);
    }
    for (int column = 0; column < width; column++) {
      strikeWrongGuesses(column, columns[column], count, ids);
    }
    for (int row = 0; row < count; row++) {
      if (ids[row] < 0) {
        ids[row] = probe(index, hashes[row], columns, row);
        if (ids[row] == Slots.EMPTY) {
          index.add(hashes[row]);
          ids[row] = store(columns, row);
        }
      }
    }
  }

  private static void hash(long[][] columns, int count, int[] hashes) {
    for (int row = 0; row < count; row++) {
      long hash = Hashing.mix(0, columns[0][row]);
      for (int column = 1; column < columns.length; column++) {
        hash = Hashing.mix(hash, columns[column][row]);
      }
      hashes[row] = Hashing.finish(hash);
    }
  }

  private void strikeWrongGuesses(int column, long[] wanted, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      int id = ids[row];
      long difference = words[(id & ~(id >> 31)) * width + column] ^ wanted[row];
      ids[row] = id | (int) ((difference | -difference) >> 63);
    }
  }

  private int probe(Slots index, int hash, long[][] columns, int row) {
    for (int slot = index.seek(hash, hash); ; slot = index.seek(hash, slot + 1)) {
      int id = index.idAt(slot);
      if (id == Slots.EMPTY || matches(id, columns, row)) {
        return id;
      }
    }
  }

  private boolean matches(int id, long[][] columns, int row) {
    for (int column = 0; column < width; column++) {
      if (words[id * width + column] != columns[column][row]) {
        return false;
      }
    }
    return true;
  }

  private int store(long[][] columns, int row) {
    if (words.length - size * width < width) {
      if (words.length > MAX_WORDS / 2) {
        throw Slots.tooManyKeys();
      }
      words = Arrays.copyOf(words, 2 * words.length);
    }
    for (int column = 0; column < width; column++) {
      words[size * width + column] = columns[column][row];
    }
    return size++;
  }
}
