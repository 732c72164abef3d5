package dev.inlay.engine.expression;

import dev.inlay.engine.type.DataType;
import java.util.BitSet;
import java.util.List;

/**
 * A typed scalar expression over the columns of a batch. Immutable, and safe to share among
 * threads.
 */
public interface Expression {
  DataType type();

  /** The input columns that this expression reads. */
  BitSet columns();

  /** Whether equal rows always give equal values. */
  default boolean isDeterministic() {
    return true;
  }

  /** A new evaluator, for one thread. */
  Evaluator newEvaluator();

  /** The expression in SQL, given the names of the input columns. */
  String describe(List<String> columnNames);
}
