package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.text.value.Utf8Check;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Turns JSON strings, whose grammar has been checked, into UTF-8. */
final class Strings {
  /** What may follow a backslash, apart from {@code u}. */
  static final String ESCAPES = "\"\\/bfnrt";

  private static final String ESCAPED = "\"\\/\b\f\n\r\t";
  private static final long BACKSLASHES = 0x5C5C5C5C5C5C5C5CL;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int UNICODE_ESCAPE_BYTES = 6;

  private final JsonScanner json;
  private final byte[] data;
  private final KeyPath path;

  Strings(JsonScanner json, KeyPath path) {
    this.json = json;
    this.data = json.data();
    this.path = path;
  }

  /** A key of an object. The range includes its quotes. */
  String key(int from, int to) {
    if (!hasEscapes(from, to)) {
      return new String(data, from + 1, to - from - 2, StandardCharsets.UTF_8);
    }
    byte[] text = new byte[to - from];
    return new String(text, 0, unescape(from + 1, to - 1, text, 0), StandardCharsets.UTF_8);
  }

  /** The values as they are written. */
  BytesVector verbatim(BytesVector values) {
    for (int row = 0; row < values.size(); row++) {
      requireUtf8(values.starts()[row], values.ends()[row]);
    }
    return values;
  }

  /**
   * The contents of the strings, and any other value as it is written. The result borrows the chunk
   * unless a string has an escape.
   */
  BytesVector contents(BytesVector values) {
    int size = values.size();
    int[] starts = new int[size];
    int[] ends = new int[size];
    boolean anyEscape = false;
    for (int row = 0; row < size; row++) {
      if (!values.isNull(row)) {
        int quote = data[values.starts()[row]] == '"' ? 1 : 0;
        starts[row] = values.starts()[row] + quote;
        ends[row] = values.ends()[row] - quote;
        anyEscape |= hasEscapes(starts[row], ends[row]);
      }
    }
    byte[] text = anyEscape ? unescapeAll(values, starts, ends) : data;
    return new BytesVector(text, starts, ends, values.nulls(), size);
  }

  /** Moves the ranges into the new array. No escape is shorter than what it stands for. */
  private byte[] unescapeAll(BytesVector values, int[] starts, int[] ends) {
    int room = BufferPool.SLACK;
    for (int row = 0; row < starts.length; row++) {
      room += ends[row] - starts[row];
    }
    byte[] text = new byte[room];
    int used = 0;
    for (int row = 0; row < starts.length; row++) {
      int from = starts[row];
      starts[row] = used;
      if (from > values.starts()[row]) {
        used = unescape(from, ends[row], text, used);
      } else {
        System.arraycopy(data, from, text, used, ends[row] - from);
        used += ends[row] - from;
      }
      ends[row] = used;
    }
    return text;
  }

  /** The same pass finds out whether the range is ASCII, and if not it must be UTF-8. */
  private boolean hasEscapes(int from, int to) {
    long all = 0;
    long backslashes = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = ByteCursor.longAt(data, at);
      if (to - at < Long.BYTES) {
        word &= (1L << (Byte.SIZE * (to - at))) - 1;
      }
      all |= word;
      backslashes |= JsonScanner.below(word ^ BACKSLASHES, 1);
    }
    if ((all & HIGH_BITS) != 0) {
      requireUtf8(from, to);
    }
    return backslashes != 0;
  }

  private void requireUtf8(int from, int to) {
    if (!Utf8Check.isValid(data, from, to)) {
      throw notText(from, "bytes that are not valid UTF-8");
    }
  }

  /** Returns where the text ends in {@code into}. */
  private int unescape(int from, int to, byte[] into, int start) {
    int used = start;
    for (int at = from; at < to; ) {
      if (data[at] != '\\') {
        into[used++] = data[at++];
      } else if (data[at + 1] != 'u') {
        into[used++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(data[at + 1]));
        at += 2;
      } else {
        int point = codePoint(at);
        at += UNICODE_ESCAPE_BYTES * Character.charCount(point);
        used = encode(point, into, used);
      }
    }
    return used;
  }

  private int codePoint(int escape) {
    char unit = codeUnit(escape);
    if (!Character.isSurrogate(unit)) {
      return unit;
    }
    int next = escape + UNICODE_ESCAPE_BYTES;
    if (data[next] != '\\'
        || data[next + 1] != 'u'
        || !Character.isSurrogatePair(unit, codeUnit(next))) {
      throw notText(escape, json.excerpt(escape, next) + ", which is half of a surrogate pair");
    }
    return Character.toCodePoint(unit, codeUnit(next));
  }

  private char codeUnit(int escape) {
    int unit = 0;
    for (int at = escape + 2; at < escape + UNICODE_ESCAPE_BYTES; at++) {
      unit = unit << 4 | HexFormat.fromHexDigit(data[at]);
    }
    return (char) unit;
  }

  private static int encode(int point, byte[] into, int at) {
    if (point < 0x80) {
      into[at] = (byte) point;
      return at + 1;
    }
    int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    into[at] = (byte) (0xFF80 >> following | point >> (6 * following));
    for (int i = 1; i <= following; i++) {
      into[at + i] = (byte) (0x80 | (point >> (6 * (following - i)) & 0x3F));
    }
    return at + following + 1;
  }

  private InlayException notText(int at, String what) {
    return json.corrupt(at, (path.isRecord() ? "a key" : "the key " + path) + " has " + what);
  }
}
