package dev.inlay.engine.expression;

import dev.inlay.engine.type.DataType;
import java.util.BitSet;
import java.util.List;

/** A column of the input. */
public record ColumnReference(int index, DataType type) implements Expression {
  @Override
  public BitSet columns() {
    BitSet columns = new BitSet();
    columns.set(index);
    return columns;
  }

  @Override
  public Evaluator newEvaluator() {
    return batch -> batch.column(index);
  }

  @Override
  public String describe(List<String> columnNames) {
    return columnNames.get(index);
  }
}
