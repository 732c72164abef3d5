package dev.inlay.engine.function.text;

/** Steps through UTF-8 by code point. Bytes that are not valid UTF-8 never take it out of range. */
final class Utf8 {
  private Utf8() {}

  private static boolean continues(byte value) {
    return (value & 0xC0) == 0x80;
  }

  static int count(byte[] data, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      count += continues(data[at]) ? 0 : 1;
    }
    return count;
  }

  /** The position that many characters after {@code from}, or {@code to} if there are fewer. */
  static int forward(byte[] data, int from, int to, long characters) {
    int at = from;
    for (long left = characters; left > 0 && at < to; left--) {
      do {
        at++;
      } while (at < to && continues(data[at]));
    }
    return at;
  }

  /** The position that many characters before {@code to}, or {@code from} if there are fewer. */
  static int backward(byte[] data, int from, int to, long characters) {
    int at = to;
    for (long left = characters; left > 0 && at > from; left--) {
      do {
        at--;
      } while (at > from && continues(data[at]));
    }
    return at;
  }
}
