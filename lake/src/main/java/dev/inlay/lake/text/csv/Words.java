package dev.inlay.lake.text.csv;

import dev.inlay.lake.bytes.ByteCursor;

/** Searches bytes eight at a time. Every array has room for a word after its text. */
final class Words {
  static final long HIGH_BITS = 0x8080808080808080L;

  private static final long LOW_BITS = ~HIGH_BITS;
  private static final long ONES = 0x0101010101010101L;

  private Words() {}

  /** A word of one character. {@link Dialect#NONE} gives line feeds, which are sought anyway. */
  static long repeat(int character) {
    return ONES * (character == Dialect.NONE ? '\n' : character);
  }

  /** The high bit of each byte in which a word equals one of ASCII characters. */
  static long equal(long word, long repeated) {
    return ~((((word & LOW_BITS) ^ repeated) + LOW_BITS) | word) & HIGH_BITS;
  }

  /** The high bit of each byte that is a carriage return or less. */
  static long controls(long word) {
    return ~(((word & LOW_BITS) + ONES * (0x7F - '\r')) | word) & HIGH_BITS;
  }

  /** Gathers a word's high bits into one byte. */
  static long pack(long highBits) {
    return (highBits * 0x0002040810204081L) >>> 56;
  }

  /** The first place of either character, or {@code to}. */
  static int find(byte[] bytes, int from, int to, int one, int other) {
    long first = repeat(one);
    long second = repeat(other);
    for (int at = from; at < to; at += Long.BYTES) {
      long word = ByteCursor.longAt(bytes, at);
      long found = equal(word, first) | equal(word, second);
      if (found != 0) {
        return Math.min(to, at + Long.numberOfTrailingZeros(found) / Byte.SIZE);
      }
    }
    return to;
  }

  static int lineEnd(byte[] bytes, int from, int to) {
    return find(bytes, from, to, '\n', '\r');
  }

  /** Where the next line starts, given where one ends. */
  static int afterBreak(byte[] bytes, int end, int to) {
    boolean isPair = end + 1 < to && bytes[end] == '\r' && bytes[end + 1] == '\n';
    return Math.min(to, end + (isPair ? 2 : 1));
  }

  static boolean isBreak(int character) {
    return character == '\n' || character == '\r';
  }
}
