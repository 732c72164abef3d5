package dev.inlay.lake.text.value;

/** Tells UTF-8 from other bytes. */
public final class Utf8Check {
  private Utf8Check() {}

  public static boolean isValid(byte[] data, int from, int to) {
    for (int at = from; at < to; ) {
      int lead = data[at++] & 0xFF;
      if (lead < 0x80) {
        continue;
      }
      int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
      if (lead < 0xC2 || lead > 0xF4 || following > to - at) {
        return false;
      }
      int second = data[at] & 0xFF;
      if (second < (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
          || second > (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)) {
        return false;
      }
      for (int end = at + following; at < end; at++) {
        if ((data[at] & 0xC0) != 0x80) {
          return false;
        }
      }
    }
    return true;
  }
}
