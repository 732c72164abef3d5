package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import java.nio.LongBuffer;

/** Some consecutive keys of a column, each with the positions in the data file that hold it. */
public final class Block implements FileCache.Values {
  private final SortedKeys keys;

  /** The positions of key {@code i} start at {@code firsts[i]}. */
  private final int[] firsts;

  private final long[] positions;

  private Block(SortedKeys keys, int[] firsts, long[] positions) {
    this.keys = keys;
    this.firsts = firsts;
    this.positions = positions;
  }

  /** Decodes a block that has {@code entries} positions, all below {@code end}. */
  public static Block read(ByteCursor stored, int entries, long end) {
    ByteCursor keyBytes = Frames.read(stored);
    ByteCursor numbers = Frames.read(stored);
    Malformed.require(entries <= numbers.remaining(), "a block is too short for its rows");
    int count = numbers.readCount(entries);
    int[] firsts = new int[count + 1];
    long[] positions = new long[entries];
    long position = 0;
    for (int key = 0, at = 0; key < count; key++) {
      firsts[key + 1] = at + numbers.readCount(entries - at);
      for (; at < firsts[key + 1]; at++) {
        position += numbers.readZigzag();
        Malformed.require(position >= 0 && position < end, "a row lies outside the data file");
        positions[at] = position;
      }
    }
    Malformed.require(firsts[count] == entries, "a block has the wrong number of rows");
    return new Block(SortedKeys.read(keyBytes, count, Section.MAX_BYTES), firsts, positions);
  }

  /** The positions of the keys in a range, in no useful order. */
  public LongBuffer find(KeyRange range) {
    int from = firsts[keys.below(range.from())];
    int to = firsts[keys.below(range.to())];
    return LongBuffer.wrap(positions, from, Math.max(0, to - from));
  }

  @Override
  public long retainedBytes() {
    return keys.retainedBytes()
        + (long) Integer.BYTES * firsts.length
        + (long) Long.BYTES * positions.length;
  }
}
