package dev.inlay.engine.expression;

import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.Inputs;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A kernel applied to its operands: a function, an operator, a cast or a struct's field.
 *
 * @param traits kept, or each call of a long chain would walk all those below it
 */
record Call(
    Notation notation,
    Binding.Overload overload,
    List<Expression> operands,
    Cancellation cancellation,
    Traits traits)
    implements Compound {
  /** What follows from the operands. */
  record Traits(BitSet columns, boolean deterministic, long size) {
    static Traits of(List<Expression> operands) {
      BitSet columns = new BitSet();
      boolean deterministic = true;
      for (Expression operand : operands) {
        columns.or(operand.columns());
        deterministic &= operand.isDeterministic();
      }
      return new Traits(columns, deterministic, Compound.sizeOver(operands));
    }
  }

  @Override
  public BitSet columns() {
    return (BitSet) traits.columns().clone();
  }

  @Override
  public boolean isDeterministic() {
    return traits.deterministic();
  }

  @Override
  public long size() {
    return traits.size();
  }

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
    int time = soleTimeOperand();
    return batch -> {
      List<Vector> arguments = new ArrayList<>(evaluators.size());
      boolean constant = batch.size() > 0;
      for (Evaluator evaluator : evaluators) {
        Vector argument = evaluator.evaluate(batch);
        constant &= argument instanceof ConstantVector;
        arguments.add(argument);
      }
      Runs runs = time < 0 ? null : Runs.of(arguments.get(time));
      if (runs != null) {
        arguments.set(time, runs.values());
        return runs.expand(apply(arguments, runs.values().size()));
      }
      if (!constant) {
        return apply(arguments, batch.size());
      }
      arguments.replaceAll(argument -> ((ConstantVector) argument).value());
      return new ConstantVector(apply(arguments, 1).flatten(), batch.size());
    };
  }

  private Vector apply(List<Vector> arguments, int rows) {
    cancellation.check();
    return overload.kernel().apply(new Inputs(arguments, rows, cancellation));
  }

  /** The operand that is a date or a timestamp, if all others are constants; else -1. */
  private int soleTimeOperand() {
    int[] varying =
        IntStream.range(0, operands.size())
            .filter(at -> !(operands.get(at) instanceof Constant))
            .toArray();
    if (varying.length != 1 || !isDeterministic()) {
      return -1;
    }
    DataType type = operands.get(varying[0]).type();
    return type == SimpleType.DATE || type instanceof TimestampType ? varying[0] : -1;
  }

  @Override
  public String describe(List<String> columnNames) {
    return notation.write(operands, columnNames);
  }
}
