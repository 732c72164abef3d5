package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.LongVector;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;

/** DELTA_BINARY_PACKED: integers as bit-packed differences, in blocks made of miniblocks. */
final class DeltaDecoder implements ValueDecoder {
  private static final int SKIP_STEP = 1024;

  private final ByteCursor input;
  private final boolean narrow;
  private final int miniblocksPerBlock;
  private final int miniblockSize;

  private int left;
  private long previous;
  private boolean firstTaken;
  private long minDelta;
  private int widthsStart;
  private int miniblocksLeft;
  private int width;
  private int miniblockStart;
  private int miniblockDone;

  /** {@code narrow} values have 32 bits, and their sums wrap there. */
  DeltaDecoder(ByteCursor input, boolean narrow, int maxValues) {
    this.input = input;
    this.narrow = narrow;
    long blockSize = input.readVarint();
    long miniblocks = input.readVarint();
    long total = input.readVarint();
    Malformed.require(
        miniblocks > 0
            && blockSize >= miniblocks
            && blockSize <= Integer.MAX_VALUE
            && blockSize % (miniblocks * 8) == 0,
        "a delta block has an impossible size");
    Malformed.require(
        total >= 0 && total <= maxValues, "a delta block has more values than its page");
    miniblocksPerBlock = (int) miniblocks;
    miniblockSize = (int) (blockSize / miniblocks);
    miniblockDone = miniblockSize;
    left = (int) total;
    previous = input.readZigzag();
  }

  /** Every value, which leaves the input just after them. */
  static long[] readAll(ByteCursor input, int maxValues) {
    DeltaDecoder decoder = new DeltaDecoder(input, true, maxValues);
    // A block takes a byte for its least delta, and one for each miniblock.
    long blocks = input.remaining() / (1L + decoder.miniblocksPerBlock);
    Malformed.require(
        decoder.left <= 1 + blocks * decoder.miniblocksPerBlock * decoder.miniblockSize,
        "a page ends before its values do");
    // DELTA_BYTE_ARRAY holds two such arrays.
    Allowance.ofHeap().check(2L * Long.BYTES * decoder.left, "a page of lengths");
    return decoder.read(decoder.left).values();
  }

  @Override
  public LongVector read(int count) {
    Malformed.require(count <= left, "a page ends before its values do");
    left -= count;
    long[] values = new long[count];
    int done = 0;
    if (count > 0 && !firstTaken) {
      firstTaken = true;
      values[done++] = previous;
    }
    while (done < count) {
      if (miniblockDone == miniblockSize) {
        startMiniblock(left + count - done);
      }
      int length = Math.min(count - done, miniblockSize - miniblockDone);
      addUp(values, done, length);
      done += length;
    }
    if (narrow) {
      for (int i = 0; i < count; i++) {
        values[i] = (int) values[i];
      }
    }
    return new LongVector(values, null, count);
  }

  @Override
  public void skip(int count) {
    for (; count > 0; count -= SKIP_STEP) {
      read(Math.min(count, SKIP_STEP));
    }
  }

  private void addUp(long[] values, int at, int count) {
    byte[] data = input.data();
    long value = previous;
    long bit = (long) miniblockDone * width;
    for (int i = 0; i < count; i++, bit += width) {
      value += minDelta + BitUnpacker.longAt(data, miniblockStart, bit, width);
      values[at + i] = value;
    }
    previous = value;
    miniblockDone += count;
  }

  private void startMiniblock(int valuesLeft) {
    if (miniblocksLeft == 0) {
      minDelta = input.readZigzag();
      widthsStart = input.advance(miniblocksPerBlock);
      miniblocksLeft = miniblocksPerBlock;
    }
    width = input.data()[widthsStart + miniblocksPerBlock - miniblocksLeft--] & 0xFF;
    Malformed.require(width <= Long.SIZE, "a bit width is above 64");
    long padded = (long) miniblockSize * width / 8;
    long needed = ((long) Math.min(valuesLeft, miniblockSize) * width + 7) / 8;
    // Some writers leave out the padding of the last miniblock.
    miniblockStart = input.advance(Math.max(needed, Math.min(padded, input.remaining())));
    miniblockDone = 0;
  }
}
