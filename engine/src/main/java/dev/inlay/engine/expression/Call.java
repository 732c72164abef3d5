package dev.inlay.engine.expression;

import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.Inputs;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** A kernel applied to its operands: a function, an operator, a cast or a struct's field. */
record Call(Notation notation, Binding.Overload overload, List<Expression> operands)
    implements Compound {
  @Override
  public DataType type() {
    return overload.type();
  }

  @Override
  public Evaluator newRowEvaluator() {
    List<Evaluator> evaluators = new ArrayList<>();
    for (Expression operand : operands) {
      evaluators.add(operand.newEvaluator());
    }
    return batch -> {
      List<Vector> arguments = new ArrayList<>(evaluators.size());
      boolean constant = batch.size() > 0;
      for (Evaluator evaluator : evaluators) {
        Vector argument = evaluator.evaluate(batch);
        constant &= argument instanceof ConstantVector;
        arguments.add(argument);
      }
      if (!constant) {
        return overload.kernel().apply(new Inputs(arguments, batch.size()));
      }
      arguments.replaceAll(argument -> ((ConstantVector) argument).value());
      return new ConstantVector(
          overload.kernel().apply(new Inputs(arguments, 1)).flatten(), batch.size());
    };
  }

  @Override
  public String describe(List<String> columnNames) {
    return notation.write(operands, columnNames);
  }
}
