package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import java.util.Arrays;

/** Some consecutive keys of a column, each with the positions in the data file that hold it. */
public final class Block implements FileCache.Values {
  /** The most that either of a block's frames may hold. Each row takes a byte of one at least. */
  static final int MAX_FRAME_BYTES = 8 << 20;

  /** A row adds at most two varints to either frame, besides its key. */
  private static final long MAX_VARINT_BYTES_PER_ROW = 20;

  private final SortedKeys keys;

  /** The positions of key {@code i} start at {@code firsts[i]}. */
  private final int[] firsts;

  private final long[] positions;

  private Block(SortedKeys keys, int[] firsts, long[] positions) {
    this.keys = keys;
    this.firsts = firsts;
    this.positions = positions;
  }

  /** Decodes a block that has {@code rows} positions, all below {@code end}. */
  static Block read(ByteCursor stored, int rows, long end) {
    ByteCursor keyBytes = frame(stored, rows, Keys.MAX_BYTES + MAX_VARINT_BYTES_PER_ROW);
    ByteCursor numbers = frame(stored, rows, MAX_VARINT_BYTES_PER_ROW);
    Malformed.require(rows <= numbers.remaining(), "a block is too short for its rows");
    int count = numbers.readCount(Math.min(rows, keyBytes.remaining()));
    int[] firsts = new int[count + 1];
    long[] positions = new long[rows];
    long position = 0;
    for (int key = 0, at = 0; key < count; key++) {
      firsts[key + 1] = at + numbers.readCount(rows - at);
      Malformed.require(firsts[key + 1] > at, "a key has no rows");
      for (; at < firsts[key + 1]; at++) {
        position += numbers.readZigzag();
        Malformed.require(position >= 0 && position < end, "a row lies outside the data file");
        positions[at] = position;
      }
    }
    Malformed.require(firsts[count] == rows, "a block has the wrong number of rows");
    SortedKeys keys = SortedKeys.read(keyBytes, count, Section.MAX_BYTES);
    Malformed.require(
        stored.remaining() + keyBytes.remaining() + numbers.remaining() == 0,
        "a block has bytes left over");
    return new Block(keys, firsts, positions);
  }

  private static ByteCursor frame(ByteCursor stored, int rows, long maxBytesPerRow) {
    return Frames.read(stored, Math.min(MAX_FRAME_BYTES, rows * maxBytesPerRow));
  }

  /** The positions of the keys in a range, in no useful order. */
  public long[] find(KeyRange range) {
    int from = firsts[keys.below(range.from())];
    int to = firsts[keys.below(range.to())];
    return Arrays.copyOfRange(positions, from, Math.max(from, to));
  }

  SortedKeys keys() {
    return keys;
  }

  @Override
  public long retainedBytes() {
    return keys.retainedBytes()
        + (long) Integer.BYTES * firsts.length
        + (long) Long.BYTES * positions.length;
  }
}
