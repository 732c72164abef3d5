package dev.inlay.console.output;

import java.util.HexFormat;
import org.jline.utils.WCWidth;

/** Makes text safe to show on a terminal, and measures it. */
public final class TerminalText {
  private static final char CONTROL_PICTURES = '\u2400';
  private static final char REPLACEMENT = '\uFFFD';

  private TerminalText() {}

  /** Writes control characters as JSON does, so that JSON on one line stays valid. */
  public static String escape(String text) {
    int first = 0;
    while (first < text.length() && !isControl(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder escaped = new StringBuilder().append(text, 0, first);
    for (int i = first; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> escaped.append("\\n");
        case '\r' -> escaped.append("\\r");
        case '\t' -> escaped.append("\\t");
        default -> {
          if (isControl(c)) {
            escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            escaped.append(c);
          }
        }
      }
    }
    return escaped.toString();
  }

  /** One visible character in place of a control character, for text that is already laid out. */
  public static char standIn(char c) {
    if (c == '\n' || !isControl(c)) {
      return c;
    }
    return c < ' ' ? (char) (CONTROL_PICTURES + c) : REPLACEMENT;
  }

  /** The cells that escaped text fills: two for a wide character, none for a combining mark. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      width += c < 0x7F ? 1 : Math.max(WCWidth.wcwidth(c), 0);
      i += Character.charCount(c);
    }
    return width;
  }

  /** Includes Unicode's line separators, and the marks that reorder the text after them. */
  private static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
