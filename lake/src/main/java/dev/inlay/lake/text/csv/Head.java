package dev.inlay.lake.text.csv;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The start of a text, from which alone the cutting of its fields follows.
 *
 * @param from after any byte order mark, {@code sep=} line and skipped lines
 * @param isWhole whether it is all of the text
 */
record Head(byte[] bytes, int from, int to, boolean isWhole, @Nullable Charset charset) {
  boolean contains(int character) {
    return Words.find(bytes, from, to, character, character) < to;
  }

  /** The first place of two characters in a row, or {@code to}. */
  int find(int first, int second) {
    int at = Words.find(bytes, from, to, first, first);
    while (at < to && (at + 1 == to || bytes[at + 1] != second)) {
      at = Words.find(bytes, at + 1, to, first, first);
    }
    return at;
  }

  /** The first line, with each byte as a character. */
  String firstLine() {
    return new String(
        bytes, from, Words.lineEnd(bytes, from, to) - from, StandardCharsets.ISO_8859_1);
  }

  Head withoutLines(long count) {
    int at = from;
    for (long line = 0; line < count && at < to; line++) {
      at = Words.afterBreak(bytes, Words.lineEnd(bytes, at, to), to);
    }
    return new Head(bytes, at, to, isWhole, charset);
  }
}
