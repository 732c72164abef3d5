package dev.inlay.engine.expression;

import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Truths;
import dev.inlay.engine.vector.Vector;

/**
 * Computes an {@link Expression}, batch by batch. It may remember work done on a dictionary, so it
 * belongs to one thread at a time. It touches only the columns that the expression names.
 */
public interface Evaluator {
  /** One value for each row. */
  Vector evaluate(Batch batch);

  /**
   * Writes the rows for which a boolean expression is TRUE into {@code into}, and returns their
   * count.
   */
  default int select(Batch batch, int[] into) {
    return Truths.select(evaluate(batch), into);
  }
}
