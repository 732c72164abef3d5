package dev.inlay.engine.function.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bytes to search for. */
record Needle(byte[] bytes) {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  int length() {
    return bytes.length;
  }

  /** Whether the bytes are at this position, which must leave room for them. */
  boolean isAt(byte[] data, int at) {
    return Arrays.equals(data, at, at + bytes.length, bytes, 0, bytes.length);
  }

  /** The first position from which the bytes lie within the range, or -1. */
  int find(byte[] data, int from, int to) {
    if (bytes.length == 0) {
      return from;
    }
    int tail = bytes.length - 1;
    int limit = to - tail;
    long firsts = (bytes[0] & 0xFF) * LOW_BITS;
    long lasts = (bytes[tail] & 0xFF) * LOW_BITS;
    int at = from;
    // Tests the first and last byte at eight positions at once. A word may reach into the next
    // value.
    for (; at < limit && at + tail <= data.length - Long.BYTES; at += Long.BYTES) {
      long differences =
          ((long) WORDS.get(data, at) ^ firsts) | ((long) WORDS.get(data, at + tail) ^ lasts);
      for (long zeros = (differences - LOW_BITS) & ~differences & HIGH_BITS;
          zeros != 0;
          zeros &= zeros - 1) {
        int candidate = at + (Long.numberOfTrailingZeros(zeros) >>> 3);
        if (candidate < limit && isAt(data, candidate)) {
          return candidate;
        }
      }
    }
    for (; at < limit; at++) {
      if (isAt(data, at)) {
        return at;
      }
    }
    return -1;
  }
}
