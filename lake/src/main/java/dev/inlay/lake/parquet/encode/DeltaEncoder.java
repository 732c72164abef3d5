package dev.inlay.lake.parquet.encode;

import dev.inlay.lake.bytes.ByteSink;
import java.util.Arrays;

/** DELTA_BINARY_PACKED: the differences between neighbours, above the least of each block. */
public final class DeltaEncoder {
  private static final int MINIBLOCK = 32;
  private static final int MINIBLOCKS = 4;
  private static final int BLOCK = MINIBLOCK * MINIBLOCKS;

  private DeltaEncoder() {}

  /** Differences wrap at {@code bits}, which is 32 or 64, so that none is wider than a value. */
  public static void encode(long[] values, int bits, ByteSink out) {
    out.writeVarint(BLOCK);
    out.writeVarint(MINIBLOCKS);
    out.writeVarint(values.length);
    out.writeZigzag(values.length == 0 ? 0 : values[0]);
    int spare = Long.SIZE - bits;
    long[] deltas = new long[BLOCK];
    for (int start = 1; start < values.length; start += BLOCK) {
      int count = Math.min(BLOCK, values.length - start);
      long least = Long.MAX_VALUE;
      for (int i = 0; i < count; i++) {
        deltas[i] = ((values[start + i] - values[start + i - 1]) << spare) >> spare;
        least = Math.min(least, deltas[i]);
      }
      Arrays.fill(deltas, count, BLOCK, least);
      writeBlock(deltas, least, out);
    }
  }

  /** A miniblock past the last value has a width of zero, and so takes no bytes. */
  private static void writeBlock(long[] deltas, long least, ByteSink out) {
    out.writeZigzag(least);
    int widths = out.size();
    out.repeat(0, MINIBLOCKS);
    for (int from = 0; from < BLOCK; from += MINIBLOCK) {
      long all = 0;
      for (int i = from; i < from + MINIBLOCK; i++) {
        all |= deltas[i] - least;
      }
      int width = BitPacker.width(all);
      out.data()[widths + from / MINIBLOCK] = (byte) width;
      BitPacker packer = new BitPacker(out, width);
      for (int i = from; i < from + MINIBLOCK; i++) {
        packer.add(deltas[i] - least);
      }
      packer.finish();
    }
  }
}
