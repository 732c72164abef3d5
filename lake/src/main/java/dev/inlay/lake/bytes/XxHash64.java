package dev.inlay.lake.bytes;

/** XXH64 with a seed of zero, the hash of Parquet's bloom filters. */
public final class XxHash64 {
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;
  private static final int STRIPE = 4 * Long.BYTES;

  private XxHash64() {}

  public static long hash(byte[] data, int from, int length) {
    int end = from + length;
    int at = from + length / STRIPE * STRIPE;
    long hash = (at == from ? PRIME_5 : hashStripes(data, from, at)) + length;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      hash = Long.rotateLeft(hash ^ round(0, ByteCursor.longAt(data, at)), 27) * PRIME_1 + PRIME_4;
    }
    if (at + Integer.BYTES <= end) {
      long word = Integer.toUnsignedLong(ByteCursor.intAt(data, at));
      hash = Long.rotateLeft(hash ^ (word * PRIME_1), 23) * PRIME_2 + PRIME_3;
      at += Integer.BYTES;
    }
    for (; at < end; at++) {
      hash = Long.rotateLeft(hash ^ ((data[at] & 0xFF) * PRIME_5), 11) * PRIME_1;
    }
    hash = (hash ^ (hash >>> 33)) * PRIME_2;
    hash = (hash ^ (hash >>> 29)) * PRIME_3;
    return hash ^ (hash >>> 32);
  }

  @SuppressWarnings("ConstantOverflow") // The algorithm's sums wrap.
  private static long hashStripes(byte[] data, int from, int end) {
    long first = PRIME_1 + PRIME_2;
    long second = PRIME_2;
    long third = 0;
    long fourth = -PRIME_1;
    for (int at = from; at < end; at += STRIPE) {
      first = round(first, ByteCursor.longAt(data, at));
      second = round(second, ByteCursor.longAt(data, at + Long.BYTES));
      third = round(third, ByteCursor.longAt(data, at + 2 * Long.BYTES));
      fourth = round(fourth, ByteCursor.longAt(data, at + 3 * Long.BYTES));
    }
    long hash =
        Long.rotateLeft(first, 1)
            + Long.rotateLeft(second, 7)
            + Long.rotateLeft(third, 12)
            + Long.rotateLeft(fourth, 18);
    return merge(merge(merge(merge(hash, first), second), third), fourth);
  }

  private static long merge(long hash, long lane) {
    return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
  }

  private static long round(long accumulator, long word) {
    return Long.rotateLeft(accumulator + word * PRIME_2, 31) * PRIME_1;
  }
}
