package dev.inlay.adapter.host.prune;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;

/** Where the host's UTF-16 strings and the files' UTF-8 bytes agree. */
final class Texts {
  /** What the host sees in place of any bytes that are not UTF-8. */
  private static final int REPLACEMENT = 0xFFFD;

  private Texts() {}

  /**
   * The two orders differ beyond ASCII. A space at the end may be CHAR padding, which Calcite adds
   * and trims as it rewrites a filter.
   */
  static boolean comparesAsBytes(String text, boolean equality) {
    return !text.endsWith(" ")
        && (equality ? hasOneEncoding(text) : text.chars().allMatch(unit -> unit < 0x80));
  }

  /** The values that start as a LIKE pattern does. */
  static ValueSet like(String pattern) {
    int end = 0;
    while (end < pattern.length() && "%_\\".indexOf(pattern.charAt(end)) < 0) {
      end++;
    }
    String prefix = pattern.substring(0, end).stripTrailing();
    if (prefix.isEmpty() || !hasOneEncoding(prefix)) {
      return ValueSet.NOT_NULL;
    }
    Bytes first = Bytes.utf8(prefix);
    byte[] after = first.array().clone();
    // UTF-8 has no byte 0xFF, so this never carries.
    after[after.length - 1]++;
    return ValueSet.of(new Range(first, true, new Bytes(after), false));
  }

  private static boolean hasOneEncoding(String text) {
    return text.codePoints()
        .noneMatch(
            point -> point == REPLACEMENT || Character.getType(point) == Character.SURROGATE);
  }
}
