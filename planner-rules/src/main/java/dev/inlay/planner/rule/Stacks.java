package dev.inlay.planner.rule;

import dev.inlay.planner.rel.PlanShape;
import dev.inlay.planner.rel.Rexes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * Makes one filter and one projection of a stack of them, from the bottom up. The rules would take
 * each filter past each projection below it, which is slow for hundreds of views or subqueries.
 */
public final class Stacks {
  /** The rules are quick enough for a smaller plan. */
  private static final int MANY_OPERATORS = 50;

  private Stacks() {}

  public static RelNode flatten(RelNode plan) {
    return PlanShape.isLargerThan(plan, MANY_OPERATORS) ? gather(plan).build() : plan;
  }

  private static Layer gather(RelNode rel) {
    if (rel instanceof Filter filter) {
      return gather(filter.getInput()).filter(filter.getCondition());
    }
    if (rel instanceof Project project) {
      return gather(project.getInput()).project(project.getProjects());
    }
    return Layer.over(Rels.mapInputs(rel, input -> gather(input).build()));
  }

  /** A filter and then a projection, both in terms of the input. The conjuncts grow in place. */
  private record Layer(RelNode input, List<RexNode> conjuncts, List<RexNode> columns) {
    static Layer over(RelNode input) {
      return new Layer(input, new ArrayList<>(), Rexes.columns(input));
    }

    Layer filter(RexNode condition) {
      List<RexNode> moved = Substitution.tryApply(List.of(condition), columns);
      if (moved == null) {
        return over(build()).filter(condition);
      }
      conjuncts.addAll(moved);
      return this;
    }

    Layer project(List<RexNode> expressions) {
      List<RexNode> merged = Substitution.tryApply(expressions, columns);
      return merged == null
          ? over(build()).project(expressions)
          : new Layer(input, conjuncts, merged);
    }

    RelNode build() {
      return Rels.project(Rels.filter(input, conjuncts), columns);
    }
  }
}
