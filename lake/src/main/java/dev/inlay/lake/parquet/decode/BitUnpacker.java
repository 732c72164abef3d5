package dev.inlay.lake.parquet.decode;

import dev.inlay.lake.bytes.ByteCursor;

/** Unpacks values that are stored in a fixed number of bits each, least significant bit first. */
final class BitUnpacker {
  private static final int GROUP = 8;

  private BitUnpacker() {}

  /** Unpacks {@code count} values of up to 32 bits, from value {@code first} of a packed run. */
  static void unpack(byte[] data, int start, int width, long first, int[] into, int at, int count) {
    int head = Math.min(count, (int) (-first & (GROUP - 1)));
    unpackEach(data, start, width, first, into, at, head);
    int groups = width <= Short.SIZE ? (count - head) / GROUP : 0;
    int offset = start + (int) ((first + head) / GROUP * width);
    if (width <= Byte.SIZE) {
      unpackOneWordGroups(data, offset, width, into, at + head, groups);
    } else {
      unpackTwoWordGroups(data, offset, width, into, at + head, groups);
    }
    int done = head + groups * GROUP;
    unpackEach(data, start, width, first + done, into, at + done, count - done);
  }

  /** The value of up to 64 bits that starts at a bit position. */
  static long longAt(byte[] data, int start, long bit, int width) {
    int at = start + (int) (bit >>> 3);
    int shift = (int) (bit & 7);
    long value = ByteCursor.longAt(data, at) >>> shift;
    if (shift + width > Long.SIZE) {
      value |= (long) data[at + Long.BYTES] << -shift;
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }

  private static void unpackEach(
      byte[] data, int start, int width, long first, int[] into, int at, int count) {
    long mask = (1L << width) - 1;
    long bit = first * width;
    for (int i = 0; i < count; i++, bit += width) {
      into[at + i] =
          (int) ((ByteCursor.longAt(data, start + (int) (bit >>> 3)) >>> (bit & 7)) & mask);
    }
  }

  private static void unpackOneWordGroups(
      byte[] data, int offset, int width, int[] into, int at, int groups) {
    for (int group = 0; group < groups; group++) {
      long word = ByteCursor.longAt(data, offset + group * width);
      unpackFour(word, width, into, at + group * GROUP);
      unpackFour(word >>> (4 * width), width, into, at + group * GROUP + 4);
    }
  }

  private static void unpackTwoWordGroups(
      byte[] data, int offset, int width, int[] into, int at, int groups) {
    // Four values of an odd width end in the middle of a byte.
    int shift = (width & 1) * 4;
    for (int group = 0; group < groups; group++) {
      int from = offset + group * width;
      unpackFour(ByteCursor.longAt(data, from), width, into, at + group * GROUP);
      unpackFour(
          ByteCursor.longAt(data, from + width / 2) >>> shift, width, into, at + group * GROUP + 4);
    }
  }

  private static void unpackFour(long word, int width, int[] into, int at) {
    int mask = (1 << width) - 1;
    into[at] = (int) word & mask;
    into[at + 1] = (int) (word >>> width) & mask;
    into[at + 2] = (int) (word >>> (2 * width)) & mask;
    into[at + 3] = (int) (word >>> (3 * width)) & mask;
  }
}
