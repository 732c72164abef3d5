package dev.inlay.lake.text.csv;

import dev.inlay.engine.type.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The text of one field at a time: unquoted, in UTF-8, and where it lies if it needs no change. */
final class Cell {
  private final Notation notation;
  private final Dialect dialect;
  private final Encoding encoding;
  private final byte[] source;
  private final boolean isAscii;
  private final byte[][] nulls;

  private byte[] data;
  private int from;
  private int to;
  private boolean isQuoted;
  private boolean isUndecodable;

  Cell(Notation notation, byte[] source, boolean isAscii) {
    this.notation = notation;
    this.dialect = notation.dialect();
    this.encoding = new Encoding(notation.charset());
    this.source = source;
    this.data = source;
    this.isAscii = isAscii;
    this.nulls = notation.nulls().stream().map(Bytes::array).toArray(byte[][]::new);
  }

  /**
   * Moves to a field, and returns false if it is NULL. Only text keeps its spaces, and tells ""
   * from an empty field.
   */
  boolean load(int start, int end, boolean asText) {
    data = source;
    from = start;
    to = end;
    isQuoted = false;
    isUndecodable = false;
    if (start < end && (source[start] == dialect.quote() || source[start] == ' ')) {
      unquote();
    }
    if (!asText || (notation.padded() && !isQuoted)) {
      trim();
    }
    if (!isAscii && !encoding.isReady(data, from, to)) {
      byte[] converted = encoding.convert(data, from, to);
      isUndecodable = converted == null;
      replace(converted == null ? Bytes.utf8("\uFFFD").array() : converted);
    }
    return asText ? isQuoted || !spellsNull() : from < to && !spellsNull();
  }

  private void unquote() {
    int open = dialect.skipPadding(source, from, to);
    if (open == to || source[open] != dialect.quote()) {
      return;
    }
    int special = dialect.nextSpecial(source, open + 1, to);
    int close = special == to - 1 ? special : dialect.closingQuote(source, open, to);
    if (close < to
        && source[close] == dialect.quote()
        && dialect.skipPadding(source, close + 1, to) == to) {
      isQuoted = true;
      from = open + 1;
      to = close;
      if (special < close) {
        unescape();
      }
    }
  }

  private void unescape() {
    byte[] plain = new byte[to - from];
    int length = 0;
    for (int at = from; at < to; ) {
      byte each = source[at++];
      if (isSpecial(each) && at < to && isSpecial(source[at])) {
        each = source[at++];
      }
      plain[length++] = each;
    }
    replace(plain);
    to = length;
  }

  private boolean isSpecial(byte each) {
    return each == dialect.quote() || each == dialect.escape();
  }

  private void trim() {
    while (from < to && (data[from] == ' ' || data[from] == '\t')) {
      from++;
    }
    while (from < to && (data[to - 1] == ' ' || data[to - 1] == '\t')) {
      to--;
    }
  }

  private void replace(byte[] text) {
    data = text;
    from = 0;
    to = text.length;
  }

  private boolean spellsNull() {
    for (byte[] each : nulls) {
      if (each.length == to - from && Arrays.equals(each, 0, each.length, data, from, to)) {
        return true;
      }
    }
    return false;
  }

  byte[] data() {
    return data;
  }

  int from() {
    return from;
  }

  int to() {
    return to;
  }

  String text() {
    return new String(data, from, to - from, StandardCharsets.UTF_8);
  }

  boolean isQuoted() {
    return isQuoted;
  }

  /** Whether its bytes are no text in the stated charset. */
  boolean isUndecodable() {
    return isUndecodable;
  }

  boolean isInPlace() {
    return data == source;
  }
}
