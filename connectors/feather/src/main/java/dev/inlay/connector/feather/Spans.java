package dev.inlay.connector.feather;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Malformed;

/** Where some rows' bytes or elements lie. A NULL row has none. */
record Spans(long[] starts, int[] offsets) {
  /** Says where one row lies. */
  interface Bound {
    long of(int row);
  }

  /** Each row's start is asked for before its end, and both must be within {@code size}. */
  static Spans of(int[] rows, Bound start, Bound end, long size) {
    long[] starts = new long[rows.length];
    int[] offsets = new int[rows.length + 1];
    long total = 0;
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] >= 0) {
        long from = start.of(rows[i]);
        long to = end.of(rows[i]);
        Malformed.require(from >= 0 && from <= to && to <= size, "an offset is out of range");
        starts[i] = from;
        total += to - from;
        Limit.VALUE_SIZE.check(total, "a batch of values");
      }
      offsets[i + 1] = (int) total;
    }
    return new Spans(starts, offsets);
  }

  /** Each row ends where the next one starts. */
  static Spans between(int[] rows, Integers stored, Buffer offsets, long size) {
    return of(rows, row -> stored.get(offsets, row), row -> stored.get(offsets, row + 1L), size);
  }

  static Spans ofLength(int[] rows, long length, long size) {
    return of(rows, row -> row * length, row -> (row + 1) * length, size);
  }

  int rows() {
    return starts.length;
  }

  /** The length of all the rows together. */
  int total() {
    return offsets[rows()];
  }
}
