package dev.inlay.lake.bytes;

/**
 * The bits of a split-block bloom filter, as Parquet's BloomFilter.md defines them: a hash chooses
 * one block, and a bit in each of its eight words.
 */
public record SplitBlocks(byte[] data, int start, int blocks) {
  public static final int BLOCK_BYTES = 32;

  private static final int[] SALTS = {
    0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
  };

  public static SplitBlocks of(byte[] data) {
    return new SplitBlocks(data, 0, data.length / BLOCK_BYTES);
  }

  public void add(long hash) {
    int block = blockStart(hash);
    for (int word = 0; word < SALTS.length; word++) {
      int bit = bit(hash, word);
      data[block + word * Integer.BYTES + (bit >> 3)] |= (byte) (1 << (bit & 7));
    }
  }

  /** A filter without blocks rules nothing out. */
  public boolean mayContain(long hash) {
    if (blocks == 0) {
      return true;
    }
    int block = blockStart(hash);
    for (int word = 0; word < SALTS.length; word++) {
      if ((ByteCursor.intAt(data, block + word * Integer.BYTES) & (1 << bit(hash, word))) == 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether no hash has been added. */
  public boolean isBlank() {
    for (int at = start; at < start + blocks * BLOCK_BYTES; at += BLOCK_BYTES) {
      if (ByteCursor.intAt(data, at) != 0) {
        return false;
      }
    }
    return true;
  }

  /** The filter that the same hashes make in half as many blocks, whose number must be even. */
  public SplitBlocks halve() {
    byte[] half = new byte[blocks / 2 * BLOCK_BYTES];
    for (int at = 0; at < half.length; at++) {
      int first = start + at + at / BLOCK_BYTES * BLOCK_BYTES;
      half[at] = (byte) (data[first] | data[first + BLOCK_BYTES]);
    }
    return of(half);
  }

  private int blockStart(long hash) {
    return start + BLOCK_BYTES * (int) (((hash >>> 32) * blocks) >>> 32);
  }

  private static int bit(long hash, int word) {
    return ((int) hash * SALTS[word]) >>> 27;
  }
}
