package dev.inlay.engine.expression;

import dev.inlay.engine.condition.ValueMatcher;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.function.kernel.Inverse;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * IN, over constants.
 *
 * @param members points, and NULL if the list has one, which turns FALSE into NULL
 */
record InList(Expression operand, ValueSet members) implements Compound {
  private static final int DESCRIBED_MEMBERS = 20;

  @Override
  public DataType type() {
    return SimpleType.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  Inverse.Preimage preimage(ValueSet wanted) {
    return members.hasNull()
        ? Inverse.ofPredicate(wanted, members.withNull(false), ValueSet.NONE)
        : Inverse.ofMembership(wanted, members);
  }

  @Override
  public Evaluator newRowEvaluator() {
    Evaluator values = operand.newEvaluator();
    ValueMatcher matcher = ValueMatcher.of(members.withNull(false), operand.type());
    return new Evaluator() {
      @Override
      public Vector evaluate(Batch batch) {
        Vector vector = values.evaluate(batch);
        long[] results = new long[batch.size()];
        int[] found = new int[batch.size()];
        for (int i = matcher.select(vector, found) - 1; i >= 0; i--) {
          results[found[i]] = 1;
        }
        boolean[] nulls =
            members.hasNull() || vector.mayHaveNulls() ? new boolean[results.length] : null;
        for (int row = 0; nulls != null && row < nulls.length; row++) {
          nulls[row] = members.hasNull() ? results[row] == 0 : vector.isNull(row);
        }
        return new LongVector(results, nulls, results.length);
      }

      @Override
      public int select(Batch batch, int[] into) {
        return matcher.select(values.evaluate(batch), into);
      }
    };
  }

  @Override
  public String describe(List<String> columnNames) {
    List<Expression> shown = new ArrayList<>();
    members.ranges().stream()
        .limit(DESCRIBED_MEMBERS)
        .forEach(point -> shown.add(new Constant(point.low(), operand.type())));
    int hidden = members.ranges().size() - shown.size();
    if (members.hasNull()) {
      shown.add(new Constant(null, operand.type()));
    }
    return Compound.describeOperand(operand, columnNames)
        + " IN ("
        + Compound.describeAll(shown, columnNames)
        + (hidden > 0 ? " and " + hidden + " more)" : ")");
  }
}
