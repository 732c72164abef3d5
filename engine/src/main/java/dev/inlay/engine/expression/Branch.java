package dev.inlay.engine.expression;

import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Evaluates an expression on some of a batch's rows, copying only the columns that it reads. */
record Branch(Evaluator evaluator, BitSet columns) {
  static Branch of(Expression expression) {
    return new Branch(expression.newEvaluator(), expression.columns());
  }

  static int[] allRows(int size) {
    int[] rows = new int[size];
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    return rows;
  }

  /** One value for each of the rows, which are in order. */
  Vector evaluate(Batch batch, int[] rows, int count) {
    return evaluator.evaluate(narrow(batch, rows, count));
  }

  /** Selects positions in {@code rows}. */
  int select(Batch batch, int[] rows, int count, int[] into) {
    return evaluator.select(narrow(batch, rows, count), into);
  }

  private Batch narrow(Batch batch, int[] rows, int count) {
    if (count == batch.size()) {
      return batch;
    }
    List<Vector> taken = new ArrayList<>(columns.length());
    Vector unused = new ConstantVector(new LongVector(new long[1], null, 1), count);
    for (int column = 0; column < columns.length(); column++) {
      taken.add(columns.get(column) ? batch.column(column).take(rows, count) : unused);
    }
    return new Batch(taken, count);
  }
}
