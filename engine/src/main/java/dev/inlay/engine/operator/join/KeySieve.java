package dev.inlay.engine.operator.join;

import dev.inlay.engine.expression.Evaluator;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.BitSet;
import java.util.List;

/**
 * Lets a scan drop rows whose key has no match in a join before it decodes their other columns.
 * Where most rows pass it lets all pass, since reading a column whole is cheaper than skipping a
 * few of its rows.
 */
record KeySieve(int column, LongFilter filter) implements Expression {
  /** After a batch of which most rows passed, this many go unchecked. */
  private static final int BATCHES_TO_REST = 8;

  @Override
  public DataType type() {
    return SimpleType.BOOLEAN;
  }

  @Override
  public BitSet columns() {
    BitSet columns = new BitSet();
    columns.set(column);
    return columns;
  }

  @Override
  public String describe(List<String> columnNames) {
    return columnNames.get(column) + " IN (join keys)";
  }

  @Override
  public Evaluator newEvaluator() {
    return new Evaluator() {
      private int resting;

      @Override
      public Vector evaluate(Batch batch) {
        int[] rows = new int[batch.size()];
        long[] truths = new long[batch.size()];
        for (int i = filter.select(KeyBitmap.asLongs(batch.column(column)), rows) - 1;
            i >= 0;
            i--) {
          truths[rows[i]] = 1;
        }
        return new LongVector(truths, null, truths.length);
      }

      @Override
      public int select(Batch batch, int[] into) {
        if (resting == 0) {
          int count = filter.select(KeyBitmap.asLongs(batch.column(column)), into);
          if (4 * count <= 3 * batch.size()) {
            return count;
          }
          resting = BATCHES_TO_REST + 1;
        }
        resting--;
        for (int row = 0; row < batch.size(); row++) {
          into[row] = row;
        }
        return batch.size();
      }
    };
  }
}
