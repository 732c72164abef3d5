package dev.inlay.lake.write;

import dev.inlay.engine.expression.Evaluator;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** An expression that SQL has no name for. Any thread may call {@code function}. */
record Derived(Expression operand, DataType type, UnaryOperator<Vector> function)
    implements Expression {
  @Override
  public BitSet columns() {
    return operand.columns();
  }

  @Override
  public Evaluator newEvaluator() {
    Evaluator input = operand.newEvaluator();
    return batch -> function.apply(input.evaluate(batch));
  }

  @Override
  public String describe(List<String> columnNames) {
    return operand.describe(columnNames) + " as " + type;
  }
}
