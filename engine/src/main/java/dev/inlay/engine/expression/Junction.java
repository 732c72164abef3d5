package dev.inlay.engine.expression;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** AND or OR, of any number of operands. Each sees only the rows that those before it left open. */
record Junction(boolean isAnd, List<Expression> operands) implements Compound {
  @Override
  public DataType type() {
    return SimpleType.BOOLEAN;
  }

  @Override
  public Evaluator newRowEvaluator() {
    List<Branch> branches = operands.stream().map(Branch::of).toList();
    return new Evaluator() {
      @Override
      public Vector evaluate(Batch batch) {
        return combine(branches, batch);
      }

      @Override
      public int select(Batch batch, int[] into) {
        return isAnd ? selectAll(branches, batch, into) : Evaluator.super.select(batch, into);
      }
    };
  }

  private Vector combine(List<Branch> branches, Batch batch) {
    long decisive = isAnd ? 0 : 1;
    long[] results = new long[batch.size()];
    Arrays.fill(results, 1 - decisive);
    boolean[] nulls = new boolean[batch.size()];
    boolean anyNull = false;
    int[] open = Branch.allRows(batch.size());
    int count = open.length;
    for (int next = 0; next < branches.size() && count > 0; next++) {
      LongVector truths = (LongVector) branches.get(next).evaluate(batch, open, count).flatten();
      anyNull |= truths.mayHaveNulls();
      count = 0;
      for (int i = 0; i < truths.size(); i++) {
        int row = open[i];
        boolean decided = !truths.isNull(i) && truths.values()[i] == decisive;
        results[row] = decided ? decisive : 1 - decisive;
        nulls[row] = !decided && (nulls[row] || truths.isNull(i));
        open[count] = row;
        count += decided ? 0 : 1;
      }
    }
    return new LongVector(results, anyNull ? nulls : null, results.length);
  }

  private static int selectAll(List<Branch> branches, Batch batch, int[] into) {
    int count = branches.get(0).evaluator().select(batch, into);
    int[] kept = new int[count];
    for (int next = 1; next < branches.size() && count > 0; next++) {
      count = branches.get(next).select(batch, into, count, kept);
      for (int i = 0; i < count; i++) {
        into[i] = into[kept[i]];
      }
    }
    return count;
  }

  @Override
  public String describe(List<String> columnNames) {
    return operands.stream()
        .map(
            operand ->
                operand instanceof Junction
                    ? Compound.describeOperand(operand, columnNames)
                    : operand.describe(columnNames))
        .collect(Collectors.joining(isAnd ? " AND " : " OR "));
  }
}
