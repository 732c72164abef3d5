package dev.inlay.engine.expression;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.DoubleVector;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** {@code random()}. */
record RandomNumber() implements Expression {
  @Override
  public DataType type() {
    return SimpleType.DOUBLE;
  }

  @Override
  public BitSet columns() {
    return new BitSet();
  }

  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public Evaluator newEvaluator() {
    return batch ->
        new DoubleVector(
            ThreadLocalRandom.current().doubles(batch.size()).toArray(), null, batch.size());
  }

  @Override
  public String describe(List<String> columnNames) {
    return "random()";
  }
}
