package dev.inlay.engine.operator.window;

import dev.inlay.engine.operator.group.Arguments;
import dev.inlay.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a block that a function does not skip, numbered without gaps. In those numbers a
 * frame is still a span, so FILTER and IGNORE NULLS cost nothing further.
 */
final class CountedRows {
  static final CountedRows ALL = new CountedRows(null, null);

  /** The row that has each number, and for each row how many count before it. Null if all count. */
  private final int @Nullable [] rows;

  private final int @Nullable [] before;

  private CountedRows(int @Nullable [] rows, int @Nullable [] before) {
    this.rows = rows;
    this.before = before;
  }

  static CountedRows of(Batch batch, Arguments arguments) {
    int[] rows = new int[batch.size()];
    int count = arguments.select(batch, rows);
    if (count == batch.size()) {
      return ALL;
    }
    int[] before = new int[batch.size() + 1];
    for (int row = 0; row < batch.size(); row++) {
      before[row + 1] = before[row] + (before[row] < count && rows[before[row]] == row ? 1 : 0);
    }
    return new CountedRows(rows, before);
  }

  int before(int row) {
    return before == null ? row : before[row];
  }

  int row(int number) {
    return rows == null ? number : rows[number];
  }

  /** Turns spans of rows into spans of numbers. */
  void renumber(Spans spans) {
    for (int i = 0; i < spans.from().length; i++) {
      spans.from()[i] = before(spans.from()[i]);
      spans.to()[i] = before(spans.to()[i]);
    }
  }

  /** Only the rows that count. */
  Batch select(Batch batch) {
    return rows == null ? batch : batch.take(rows, before(batch.size()));
  }

  long retainedBytes() {
    return rows == null ? 0 : 2L * Integer.BYTES * rows.length;
  }
}
