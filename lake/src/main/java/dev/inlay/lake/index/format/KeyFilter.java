package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.bytes.SplitBlocks;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.cache.FileCache;

/** A bloom filter of a column's keys. Once it is cached, a file without the key costs no read. */
public record KeyFilter(SplitBlocks bits) implements FileCache.Part {
  /** For about 0.8% of false positives. */
  private static final int BITS_PER_KEY = 11;

  /** With fewer than this, most absent keys would pass. */
  private static final int MIN_BITS_PER_KEY = 4;

  private static final int MAX_BLOCKS = (4 << 20) / SplitBlocks.BLOCK_BYTES;
  private static final int BITS_PER_BLOCK = SplitBlocks.BLOCK_BYTES * Byte.SIZE;

  public static KeyFilter read(ByteCursor stored) {
    Malformed.require(stored.remaining() % SplitBlocks.BLOCK_BYTES == 0, "a filter is cut short");
    return new KeyFilter(
        new SplitBlocks(
            stored.data(), stored.position(), stored.remaining() / SplitBlocks.BLOCK_BYTES));
  }

  /** An empty filter with room for a key in each row. Its size can be halved many times. */
  static KeyFilter forRows(long rows) {
    int blocks = (int) Math.min(MAX_BLOCKS, blocksFor(rows));
    int step = Math.max(1, Integer.highestOneBit(blocks) / 16);
    return new KeyFilter(
        SplitBlocks.of(new byte[(blocks + step - 1) / step * step * SplitBlocks.BLOCK_BYTES]));
  }

  void add(ByteSink key) {
    bits.add(XxHash64.hash(key.data(), 0, key.size()));
  }

  /** The bytes to store, now that the number of keys is known. */
  byte[] shrinkTo(long keys) {
    if (keys * MIN_BITS_PER_KEY > (long) bits.blocks() * BITS_PER_BLOCK) {
      return new byte[0];
    }
    SplitBlocks smallest = bits;
    while (smallest.blocks() % 2 == 0 && smallest.blocks() / 2 >= blocksFor(keys)) {
      smallest = smallest.halve();
    }
    return smallest.data();
  }

  public boolean mayHave(KeyRange range) {
    return !range.isPoint() || bits.mayContain(XxHash64.hash(range.from(), 0, range.from().length));
  }

  @Override
  public long retainedBytes() {
    return bits.data().length;
  }

  private static long blocksFor(long keys) {
    return keys * BITS_PER_KEY / BITS_PER_BLOCK + 1;
  }
}
