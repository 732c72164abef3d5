package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.parquet.decode.ByteCursor;

/** XXH64 with a seed of zero, the hash of Parquet's bloom filters. */
final class XxHash64 {
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;
  private static final int STRIPE = 4 * Long.BYTES;

  private XxHash64() {}

  static long hash(byte[] data) {
    int at = data.length / STRIPE * STRIPE;
    long hash = (at == 0 ? PRIME_5 : hashStripes(data, at)) + data.length;
    for (; at + Long.BYTES <= data.length; at += Long.BYTES) {
      hash = Long.rotateLeft(hash ^ round(0, ByteCursor.longAt(data, at)), 27) * PRIME_1 + PRIME_4;
    }
    if (at + Integer.BYTES <= data.length) {
      long word = Integer.toUnsignedLong(ByteCursor.intAt(data, at));
      hash = Long.rotateLeft(hash ^ (word * PRIME_1), 23) * PRIME_2 + PRIME_3;
      at += Integer.BYTES;
    }
    for (; at < data.length; at++) {
      hash = Long.rotateLeft(hash ^ ((data[at] & 0xFF) * PRIME_5), 11) * PRIME_1;
    }
    hash = (hash ^ (hash >>> 33)) * PRIME_2;
    hash = (hash ^ (hash >>> 29)) * PRIME_3;
    return hash ^ (hash >>> 32);
  }

  @SuppressWarnings("ConstantOverflow") // The algorithm's sums wrap.
  private static long hashStripes(byte[] data, int end) {
    long[] lanes = {PRIME_1 + PRIME_2, PRIME_2, 0, -PRIME_1};
    for (int at = 0; at < end; at += Long.BYTES) {
      int lane = at / Long.BYTES % lanes.length;
      lanes[lane] = round(lanes[lane], ByteCursor.longAt(data, at));
    }
    long hash =
        Long.rotateLeft(lanes[0], 1)
            + Long.rotateLeft(lanes[1], 7)
            + Long.rotateLeft(lanes[2], 12)
            + Long.rotateLeft(lanes[3], 18);
    for (long lane : lanes) {
      hash = (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }
    return hash;
  }

  private static long round(long accumulator, long word) {
    return Long.rotateLeft(accumulator + word * PRIME_2, 31) * PRIME_1;
  }
}
