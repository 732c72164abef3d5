package dev.inlay.engine.operator.group;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.aggregate.AggregateCall;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Truths;
import dev.inlay.engine.vector.Vector;
import java.util.List;

/**
 * Where an aggregate's arguments are in a batch, and which rows it is given: those that pass its
 * filter and have no NULL argument. Dropping the others here keeps NULL out of every accumulator.
 */
public record Arguments(List<Integer> columns, int filterColumn) {
  /** Writes the rows that count and returns how many. If they all do, it may write nothing. */
  public int select(Batch batch, int[] rows) {
    int count =
        filterColumn == AggregateCall.NO_FILTER
            ? batch.size()
            : Truths.select(batch.column(filterColumn), rows);
    for (int column : columns) {
      Vector vector = batch.column(column);
      if (vector.mayHaveNulls()) {
        if (count == batch.size()) {
          for (int row = 0; row < count; row++) {
            rows[row] = row;
          }
        }
        count = dropNulls(vector, rows, count);
      }
    }
    return count;
  }

  private static int dropNulls(Vector vector, int[] rows, int count) {
    boolean[] nulls = requireNonNull(vector.nulls());
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += nulls[row] ? 0 : 1;
    }
    return kept;
  }
}
