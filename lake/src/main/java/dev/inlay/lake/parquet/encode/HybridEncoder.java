package dev.inlay.lake.parquet.encode;

import dev.inlay.lake.bytes.ByteSink;

/** The mix of repeated and bit-packed runs that holds levels and dictionary ids. */
public final class HybridEncoder {
  /** A packed run holds whole groups. */
  private static final int GROUP = 8;

  /** A repeat that saves fewer bits is not worth the two headers that it costs. */
  private static final int MIN_SAVED_BITS = 32;

  private HybridEncoder() {}

  /** The width is at least one. */
  public static void encode(int[] values, int from, int to, int width, ByteSink out) {
    int shortestRepeat = Math.max(GROUP, MIN_SAVED_BITS / width);
    int unwritten = from;
    int at = from;
    while (at < to) {
      int end = at + 1;
      while (end < to && values[end] == values[at]) {
        end++;
      }
      if (end - at < shortestRepeat) {
        at += GROUP;
      } else {
        pack(values, unwritten, at, width, out);
        out.writeVarint((long) (end - at) << 1);
        out.writeNumber(values[at], (width + Byte.SIZE - 1) / Byte.SIZE);
        at = end;
        unwritten = end;
      }
    }
    pack(values, unwritten, to, width, out);
  }

  private static void pack(int[] values, int from, int to, int width, ByteSink out) {
    if (from == to) {
      return;
    }
    int groups = (to - from + GROUP - 1) / GROUP;
    out.writeVarint(((long) groups << 1) | 1);
    BitPacker packer = new BitPacker(out, width);
    for (int i = from; i < from + groups * GROUP; i++) {
      packer.add(i < to ? values[i] : 0);
    }
    packer.finish();
  }
}
