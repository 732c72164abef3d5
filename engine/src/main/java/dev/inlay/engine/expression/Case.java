package dev.inlay.engine.expression;

import dev.inlay.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** CASE. A result is evaluated only for the rows that choose it. */
record Case(List<Expression> conditions, List<Expression> results, Expression otherwise)
    implements Compound {
  @Override
  public DataType type() {
    return otherwise.type();
  }

  @Override
  public List<Expression> operands() {
    List<Expression> operands = new ArrayList<>(conditions);
    operands.addAll(results);
    operands.add(otherwise);
    return operands;
  }

  @Override
  public Evaluator newRowEvaluator() {
    List<Branch> tests = conditions.stream().map(Branch::of).toList();
    List<Branch> values = results.stream().map(Branch::of).toList();
    Branch fallback = Branch.of(otherwise);
    return batch -> {
      Patchwork patchwork = new Patchwork(type(), batch.size());
      int[] open = Branch.allRows(batch.size());
      int[] chosen = new int[batch.size()];
      int count = open.length;
      for (int next = 0; next < tests.size() && count > 0; next++) {
        int matched = tests.get(next).select(batch, open, count, chosen);
        if (matched > 0) {
          count = moveOut(open, count, chosen, matched);
          patchwork.put(chosen, values.get(next).evaluate(batch, chosen, matched));
        }
      }
      if (count > 0) {
        patchwork.put(open, fallback.evaluate(batch, open, count));
      }
      return patchwork.build();
    };
  }

  /**
   * Replaces the chosen positions with their rows, takes those out of the open ones, and counts the
   * rest.
   */
  private static int moveOut(int[] open, int count, int[] chosen, int matched) {
    int moved = 0;
    for (int i = 0; i < count; i++) {
      if (moved < matched && chosen[moved] == i) {
        chosen[moved++] = open[i];
      } else {
        open[i - moved] = open[i];
      }
    }
    return count - matched;
  }

  @Override
  public String describe(List<String> columnNames) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i < conditions.size(); i++) {
      text.append(" WHEN ").append(conditions.get(i).describe(columnNames));
      text.append(" THEN ").append(results.get(i).describe(columnNames));
    }
    return text + " ELSE " + otherwise.describe(columnNames) + " END";
  }
}
