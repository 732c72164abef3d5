package dev.inlay.lake.text.csv;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.ByteCursor;
import java.util.Arrays;

/**
 * Finds records and their fields, one record at a time. A first pass marks each byte that may have
 * a meaning in a bitmap, so the second goes from mark to mark.
 */
final class Splitter {
  private static final int BLOCK = Long.SIZE;

  private final Dialect dialect;
  private final byte[] bytes;
  private final int length;
  private final boolean isLast;
  private final long[] marks;
  private boolean isAscii;

  private int start;
  private int end;
  private int count;
  private int[] ends = new int[16];
  private int unclosedQuote;
  private boolean hasStrayText;

  /**
   * @param isLast whether the end of the bytes ends a record
   */
  Splitter(Dialect dialect, byte[] bytes, int from, int length, boolean isLast) {
    this.dialect = dialect;
    this.bytes = bytes;
    this.length = length;
    this.isLast = isLast;
    this.end = from;
    this.marks = new long[length / BLOCK + 1];
    mark();
  }

  private void mark() {
    long separators = Words.repeat(dialect.separator());
    long quotes = Words.repeat(dialect.quote());
    long all = 0;
    int last = marks.length - 1;
    for (int block = 0; block < last; block++) {
      long bits = 0;
      for (int shift = 0; shift < BLOCK; shift += Long.BYTES) {
        long word = ByteCursor.longAt(bytes, block * BLOCK + shift);
        all |= word;
        long found =
            Words.equal(word, separators) | Words.equal(word, quotes) | Words.controls(word);
        bits |= Words.pack(found) << shift;
      }
      marks[block] = bits;
    }
    for (int at = last * BLOCK; at < length; at++) {
      all |= bytes[at];
    }
    // A needless mark does no harm, and the one at the length ends every search.
    marks[last] = -1L;
    isAscii = (all & Words.HIGH_BITS) == 0;
  }

  /** Moves to the next whole record, which may be blank. Comments are passed over. */
  boolean next() {
    while (end < length && bytes[end] == dialect.comment()) {
      end = Words.afterBreak(bytes, Words.lineEnd(bytes, end, length), length);
    }
    start = end;
    unclosedQuote = -1;
    hasStrayText = false;
    return start < length && split();
  }

  private boolean split() {
    int separator = dialect.separator();
    int fields = 0;
    int block = start / BLOCK;
    long bits = marks[block] & (-1L << start);
    while (true) {
      while (bits == 0) {
        bits = marks[++block];
      }
      int at = block * BLOCK + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      int character = at < length ? bytes[at] : '\n';
      if (character == separator) {
        add(fields++, at);
      } else if (Words.isBreak(character)) {
        add(fields, at);
        count = fields + 1;
        end = Words.afterBreak(bytes, at, length);
        return at < length || isLast;
      } else if (character == dialect.quote()
          && dialect.skipPadding(bytes, start(fields), at) == at) {
        int after = skipQuoted(at);
        block = after / BLOCK;
        bits = marks[block] & (-1L << after);
      }
    }
  }

  /** Fields past the limit on columns share one place. */
  private void add(int field, int at) {
    if (field >= ends.length && field <= Limit.COLUMNS.most()) {
      ends = Arrays.copyOf(ends, 2 * field);
    }
    ends[Math.min(field, ends.length - 1)] = at;
  }

  private int skipQuoted(int open) {

    int close = dialect.closingQuote(bytes, open, length);
    if (close == length) {
      unclosedQuote = unclosedQuote < 0 ? open : unclosedQuote;
      return length;
    }
    int after = dialect.skipPadding(bytes, close + 1, length);
    if (after < length && bytes[after] != dialect.separator() && !Words.isBreak(bytes[after])) {
      hasStrayText = true;
      // "Al" Smith is text as it stands, but here the quote seems not meant to close the field.
      if (unclosedQuote < 0
          && (bytes[close - 1] == '\\' || Words.lineEnd(bytes, open, close) < close)) {
        unclosedQuote = open;
      }
    }
    return after;
  }

  int start() {
    return start;
  }

  /** After the record's line break. */
  int end() {
    return end;
  }

  int count() {
    return count;
  }

  /** Where a field starts, with any quote. */
  int start(int field) {
    return field == 0 ? start : end(field - 1) + 1;
  }

  int end(int field) {
    return ends[Math.min(field, ends.length - 1)];
  }

  /** Whether there are only separators and spaces from this field on. */
  boolean isBlankFrom(int field) {
    for (int at = start(field); at < end; at++) {
      byte each = bytes[at];
      if (each != dialect.separator() && each != ' ' && each != '\t' && !Words.isBreak(each)) {
        return false;
      }
    }
    return true;
  }

  /** The place of a quote that is not properly closed, or -1. */
  int unclosedQuote() {
    return unclosedQuote;
  }

  /** Whether text follows some closing quote. */
  boolean hasStrayText() {
    return hasStrayText;
  }

  /** Of all the bytes. */
  boolean isAscii() {
    return isAscii;
  }
}
