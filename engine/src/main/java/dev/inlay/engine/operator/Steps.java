package dev.inlay.engine.operator;

import dev.inlay.engine.expression.Evaluator;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The operators that turn one batch into another. Each belongs to one thread at a time. */
final class Steps {
  private Steps() {}

  static UnaryOperator<Batch> filter(Expression predicate) {
    Evaluator evaluator = predicate.newEvaluator();
    return new UnaryOperator<>() {
      /** Grown on demand, since a recursion makes a filter for each round, often of one row. */
      private int[] selected = {};

      @Override
      public Batch apply(Batch batch) {
        if (selected.length < batch.size()) {
          selected = new int[batch.size()];
        }
        int count = evaluator.select(batch, selected);
        return count == batch.size() ? batch : batch.take(selected, count);
      }
    };
  }

  static UnaryOperator<Batch> project(List<Expression> expressions) {
    List<Evaluator> evaluators = new ArrayList<>();
    expressions.forEach(expression -> evaluators.add(expression.newEvaluator()));
    return batch -> {
      List<Vector> columns = new ArrayList<>(evaluators.size());
      for (Evaluator evaluator : evaluators) {
        columns.add(evaluator.evaluate(batch));
      }
      return new Batch(columns, batch.size());
    };
  }
}
