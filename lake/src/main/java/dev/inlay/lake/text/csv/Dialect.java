package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.Chunks;

/**
 * How text is cut into records and fields. Each part is an ASCII character or {@link #NONE}.
 *
 * <p>A quote has a meaning only at the start of a field, after any spaces. Within quotes, two
 * quotes stand for one, and so do an escape and a quote.
 *
 * @param comment starts a line that is no record
 */
record Dialect(int separator, int quote, int escape, int comment) implements Chunks.Cutter {
  /** Equals no byte. */
  static final int NONE = 256;

  Dialect withQuoting(int otherQuote, int otherEscape) {
    return new Dialect(separator, otherQuote, otherEscape, comment);
  }

  /** It goes from quote to quote, and looks for a line break only at the end. */
  @Override
  public int cut(byte[] bytes, int length) {
    // A line feed may yet follow.
    int to = bytes[length - 1] == '\r' ? length - 1 : length;
    if (comment != NONE) {
      return cutByRecords(bytes, to);
    }
    int end = 0;
    for (int from = 0; ; ) {
      int open = nextOpeningQuote(bytes, from, to);
      for (int at = open; at > from; at--) {
        if (Words.isBreak(bytes[at - 1])) {
          end = at;
          break;
        }
      }
      from = open == to ? to : closingQuote(bytes, open, to) + 1;
      if (from >= to) {
        return end;
      }
    }
  }

  private int cutByRecords(byte[] bytes, int to) {
    Splitter records = new Splitter(this, bytes, 0, to, false);
    int end = 0;
    while (records.next()) {
      end = records.end();
    }
    return end;
  }

  private int nextOpeningQuote(byte[] bytes, int from, int to) {
    for (int at = from; quote != NONE; at++) {
      at = Words.find(bytes, at, to, quote, quote);
      if (at == to) {
        break;
      }
      int start = at;
      while (start > 0 && isPadding(bytes[start - 1])) {
        start--;
      }
      if (start == 0 || bytes[start - 1] == separator || Words.isBreak(bytes[start - 1])) {
        return at;
      }
    }
    return to;
  }

  /** The quote that closes the one at {@code open}, or {@code to}. */
  int closingQuote(byte[] bytes, int open, int to) {
    for (int at = open + 1; ; at += 2) {
      at = nextSpecial(bytes, at, to);
      if (at == to || (bytes[at] == quote && (at + 1 == to || bytes[at + 1] != quote))) {
        return at;
      }
    }
  }

  /** The next quote or escape, or {@code to}. */
  int nextSpecial(byte[] bytes, int from, int to) {
    return Words.find(bytes, from, to, quote, escape == NONE ? quote : escape);
  }

  int skipPadding(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isPadding(bytes[at])) {
      at++;
    }
    return at;
  }

  private boolean isPadding(byte each) {
    return each == ' ' && separator != ' ';
  }
}
