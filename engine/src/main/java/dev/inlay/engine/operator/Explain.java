package dev.inlay.engine.operator;

import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/** Shows a plan as a tree with a line for each operator, and each input indented below it. */
public final class Explain {
  private static final String INDENT = "  ";

  private final Function<Plan, String> notes;
  private final List<String> lines = new ArrayList<>();

  private Explain(Function<Plan, String> notes) {
    this.notes = notes;
  }

  public static List<String> describe(Plan plan) {
    return new Explain(operator -> "").linesOf(plan);
  }

  /**
   * Runs the plan, and adds to each operator the rows that it returned, the time that all threads
   * spent in it alone, and for a scan its counters that are not zero.
   */
  public static List<String> analyze(Plan plan, QueryContext context) {
    try (Executor executor = new Executor(plan, context)) {
      while (executor.next() != null) {
        // Only the measurements are wanted.
      }
      return new Explain(operator -> measurements(operator, executor.contextOf(operator)))
          .linesOf(plan);
    }
  }

  private List<String> linesOf(Plan plan) {
    add(plan, 0);
    Collections.reverse(lines);
    return lines;
  }

  /** Adds the input's lines and then the operator's own, and returns the names of its columns. */
  private List<String> add(Plan plan, int depth) {
    OperatorText text = addInputs(plan, depth + 1);
    lines.add(INDENT.repeat(depth) + text.line() + notes.apply(plan));
    return text.columns();
  }

  private OperatorText addInputs(Plan plan, int depth) {
    if (plan instanceof Plan.Join join) {
      // The lines are reversed in the end.
      List<String> right = add(join.right(), depth);
      return OperatorText.join(join, add(join.left(), depth), right);
    }
    if (plan instanceof Plan.Union union) {
      List<String> columns = List.of();
      for (int i = union.inputs().size() - 1; i >= 0; i--) {
        columns = add(union.inputs().get(i), depth);
      }
      return new OperatorText("Union", columns);
    }
    if (plan instanceof Plan.Recursion recursion) {
      // Each round has a plan of its own, so this one has nothing to measure.
      Plan round = recursion.step().apply(new Plan.Rows(recursion.types(), List.of()));
      Explain step = new Explain(operator -> "");
      step.add(round, depth);
      lines.addAll(step.lines);
    }
    return OperatorText.of(
        plan, plan instanceof Plan.Unary unary ? add(unary.input(), depth) : List.of());
  }

  private static String measurements(Plan plan, OperatorContext context) {
    StringJoiner text = new StringJoiner(" ", " (", ")");
    text.add(
        String.format(
            Locale.ROOT,
            "rows=%d time=%.2fms",
            context.profile().rows(),
            (double) context.profile().nanos() / 1e6));
    if (plan instanceof Plan.Scan) {
      for (Counter counter : Counter.values()) {
        long value = context.query().counters().get(counter);
        if (value != 0) {
          text.add(counter.columnName() + "=" + value);
        }
      }
    }
    return text.toString();
  }
}
