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
