package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.text.Chunk;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.function.IntUnaryOperator;

/**
 * Steps over the JSON of a chunk, and checks its grammar. Each method takes the position of a
 * token's first byte and returns the position after its last. No token holds a line feed, so the
 * one that ends the chunk stops every loop.
 */
final class JsonScanner {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int BYTE_ORDER_MARK = 0xBFBBEF;
  private static final int QUOTED_BYTES = 40;

  private final Chunk chunk;
  private final byte[] data;

  /** Steps over one member of an object, from the first byte of its value. */
  interface MemberVisitor {
    /** The key's range includes its quotes. */
    int visit(int keyStart, int keyEnd, int value);
  }

  JsonScanner(Chunk chunk) {
    this.chunk = chunk;
    this.data = chunk.bytes();
  }

  Chunk chunk() {
    return chunk;
  }

  byte[] data() {
    return data;
  }

  /** The end of the last whole line, or 0. */
  static int afterLastLine(byte[] bytes, int length) {
    int end = length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }

  /** From the start of a line to the brace of the next record, or to the chunk's end. */
  int nextRecord(int line) {
    int at = line;
    while (at < chunk.length() && data[at] != '{') {
      if (data[at] == '\n' || isSpace(data[at])) {
        at++;
      } else if ((ByteCursor.intAt(data, at) & 0xFFFFFF) == BYTE_ORDER_MARK) {
        at += 3; // Files that were joined keep their marks.
      } else {
        throw corrupt(
            at,
            "JSONL has one object on each line, but this line has "
                + (data[at] == '[' ? "an array" : quote(at)));
      }
    }
    return at;
  }

  /** From the end of a record to the start of the next line. */
  int endOfLine(int afterRecord) {
    int at = space(afterRecord);
    if (data[at] != '\n') {
      throw corrupt(
          afterRecord,
          data[afterRecord] == '\r'
              ? "JSONL has a line feed after each object, but this line ends in a lone carriage return"
              : "JSONL has one object on each line, but this line goes on with " + quote(at));
    }
    return at + 1;
  }

  int space(int from) {
    int at = from;
    while (isSpace(data[at])) {
      at++;
    }
    return at;
  }

  private static boolean isSpace(byte value) {
    return value <= ' ' && (value == ' ' || value == '\r' || value == '\t');
  }

  /** {@code depth} counts the objects and arrays around the value. */
  int value(int at, int depth) {
    byte first = data[at];
    if (first == '"') {
      return string(at);
    }
    return first <= '9' ? number(at) : wordOrNested(at, depth);
  }

  private int wordOrNested(int at, int depth) {
    return switch (data[at]) {
      case '{' -> skipObject(at, deeper(at, depth));
      case '[' -> skipArray(at, deeper(at, depth));
      case 't' -> word(at, "true");
      case 'f' -> word(at, "false");
      case 'n' -> word(at, "null");
      case 'N' -> word(at, "NaN");
      default -> word(at, "Infinity");
    };
  }

  /** The depth inside the object or array that starts here. */
  int deeper(int at, int depth) {
    if (depth >= Limit.NESTING_DEPTH.most()) {
      throw Limit.NESTING_DEPTH.exceededBy("The record at " + chunk.place(at));
    }
    return depth + 1;
  }

  private int skipObject(int brace, int depth) {
    return object(brace, (keyStart, keyEnd, value) -> value(value, depth));
  }

  private int skipArray(int bracket, int depth) {
    return array(bracket, element -> value(element, depth));
  }

  int object(int brace, MemberVisitor visitor) {
    int at = space(brace + 1);
    if (data[at] == '}') {
      return at + 1;
    }
    while (true) {
      int keyEnd = key(at);
      at = space(visitor.visit(at, keyEnd, colon(keyEnd)));
      if (data[at] == '}') {
        return at + 1;
      }
      at = comma(at, '}');
    }
  }

  /** The visitor steps over one element. */
  int array(int bracket, IntUnaryOperator visitor) {
    int at = space(bracket + 1);
    if (data[at] == ']') {
      return at + 1;
    }
    while (true) {
      at = space(visitor.applyAsInt(at));
      if (data[at] == ']') {
        return at + 1;
      }
      at = comma(at, ']');
    }
  }

  int key(int at) {
    if (data[at] != '"') {
      throw expected("a key in double quotes", at);
    }
    return string(at);
  }

  /** With the spaces on both sides. */
  int colon(int afterKey) {
    int at = space(afterKey);
    if (data[at] != ':') {
      throw expected("':'", at);
    }
    return space(at + 1);
  }

  /** With the spaces after it. */
  int comma(int at, char closer) {
    if (data[at] != ',') {
      throw expected("',' or '" + closer + "'", at);
    }
    return space(at + 1);
  }

  private int string(int quote) {
    int at = quote + 1;
    while (true) {
      long word = ByteCursor.longAt(data, at);
      // Flipping one bit puts the quote right above the control characters, so one test finds both.
      long stops = below(word ^ 2 * ONES, ' ' + 1) | below(word ^ '\\' * ONES, 1);
      if (stops == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(stops) >>> 3;
      if (data[at] == '"') {
        return at + 1;
      }
      at = escape(at);
    }
  }

  /** Marks the bytes that are less than a bound. Only the lowest mark is exact. */
  static long below(long word, int bound) {
    return (word - bound * ONES) & ~word & HIGH_BITS;
  }

  private int escape(int at) {
    if (data[at] != '\\') {
      throw isLineEnd(at)
          ? expected("a closing quote", at)
          : corrupt(at, "invalid JSON: a string has a control character that is not escaped");
    }
    if (data[at + 1] != 'u') {
      if (Strings.ESCAPES.indexOf(data[at + 1]) < 0) {
        throw expected("an escape such as \\n or \\\\", at);
      }
      return at + 2;
    }
    for (int digit = at + 2; digit < at + 6; digit++) {
      if (!HexFormat.isHexDigit(data[digit])) {
        throw expected("four hex digits after \\u", digit);
      }
    }
    return at + 6;
  }

  private int number(int start) {
    int at = start;
    if (data[at] == '-' && data[++at] == 'I') {
      return word(at, "Infinity");
    }
    at = data[at] == '0' ? at + 1 : digits(at, at == start ? "a value" : "a digit");
    if (data[at] == '.') {
      at = digits(at + 1, "a digit");
    }
    if (data[at] == 'e' || data[at] == 'E') {
      at = digits(data[at + 1] == '+' || data[at + 1] == '-' ? at + 2 : at + 1, "a digit");
    }
    return at;
  }

  private int digits(int from, String what) {
    int at = from;
    while (data[at] >= '0' && data[at] <= '9') {
      at++;
    }
    if (at == from) {
      throw expected(what, at);
    }
    return at;
  }

  private int word(int at, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (data[at + i] != word.charAt(i)) {
        throw expected("a value", at);
      }
    }
    return at + word.length();
  }

  private boolean isLineEnd(int at) {
    return data[space(at)] == '\n';
  }

  private InlayException expected(String what, int at) {
    return corrupt(
        at,
        isLineEnd(at)
            ? "invalid JSON: the line ends before its object does. Is the file cut short, or"
                + " pretty-printed? JSONL has one object on each line"
            : "invalid JSON: expected " + what + ", but found " + quote(at));
  }

  InlayException corrupt(int at, String problem) {
    return new InlayException(ErrorCode.CORRUPT_FILE, chunk.place(at) + ": " + problem);
  }

  /** What follows a position on its line, or the start of that. */
  private String quote(int at) {
    int end = at;
    while (end <= at + QUOTED_BYTES && data[end] != '\n' && data[end] != '\r') {
      end++;
    }
    return excerpt(at, end);
  }

  String excerpt(int from, int to) {
    int length = Math.min(to - from, QUOTED_BYTES);
    return new String(data, from, length, StandardCharsets.UTF_8)
        + (length < to - from ? "..." : "");
  }
}
