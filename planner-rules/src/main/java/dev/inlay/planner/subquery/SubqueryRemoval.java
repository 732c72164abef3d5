package dev.inlay.planner.subquery;

import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.planner.dialect.operator.Placeholder.Subquery;
import dev.inlay.planner.dialect.operator.RexCalls;
import dev.inlay.planner.join.Disjunctions;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rel.Side;
import dev.inlay.planner.rule.Rels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/** Replaces each subquery in the expressions of a plan with a join. */
public final class SubqueryRemoval {
  private final Map<Integer, RelNode> plans = new HashMap<>();

  private final Cancellation cancellation;

  public SubqueryRemoval(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  /** Gives a subquery its plan. It must hold no subquery of its own. */
  public void define(Subquery subquery, RelNode plan) {
    plans.put(subquery.id(), plan);
  }

  public RelNode apply(RelNode root) {
    cancellation.check();

    List<RelNode> inputs = root.getInputs().stream().map(this::apply).toList();
    RelNode rel = inputs.equals(root.getInputs()) ? root : root.copy(root.getTraitSet(), inputs);
    if (rel instanceof Lateral lateral) {
      return apply(lateral.remove());
    }
    if (plans.isEmpty() || !Rexes.holds(rel, SubqueryRemoval::isSubquery)) {
      return rel;
    }
    List<RelDataType> types = RelOptUtil.getFieldTypeList(rel.getRowType());
    if (rel instanceof Project project) {
      SubqueryJoiner joiner = new SubqueryJoiner(plans, project.getInput());
      List<RexNode> expressions = joiner.apply(project.getProjects());
      return Parts.project(joiner.rows(), expressions, types);
    }
    if (rel instanceof Filter filter) {
      RelNode rows = filter(filter);
      return Parts.project(rows, Rexes.columns(rows).subList(0, types.size()), types);
    }
    // In any other operator the subquery stays, and is refused when the plan is lowered.
    return rel instanceof JoinRel join ? outerJoin(join) : rel;
  }

  private RelNode filter(Filter filter) {
    List<RexNode> plain = new ArrayList<>();
    List<RexNode> others = new ArrayList<>();
    for (RexNode conjunct : Disjunctions.factor(RelOptUtil.conjunctions(filter.getCondition()))) {
      (Rexes.holds(conjunct, SubqueryRemoval::isSubquery) ? others : plain).add(conjunct);
    }
    SubqueryJoiner joiner = new SubqueryJoiner(plans, Rels.filter(filter.getInput(), plain));
    others.forEach(joiner::require);
    return joiner.rows();
  }

  /** Each subquery of the condition is joined first to the side that it reads. */
  private RelNode outerJoin(JoinRel join) {
    int leftWidth = join.leftWidth();
    if (Rexes.holds(join, call -> isSubquery(call) && Side.of(call, leftWidth) == Side.BOTH)) {
      return apply(MatchingPairs.rewrite(join));
    }
    SubqueryJoiner left = new SubqueryJoiner(plans, join.getLeft());
    SubqueryJoiner right = new SubqueryJoiner(plans, join.getRight());
    // The first pass makes the joins, and so tells the second where the right columns start.
    new Placement(left, right, leftWidth).apply(join.conditions());
    List<RexNode> conditions = new Placement(left, right, leftWidth).apply(join.conditions());
    RelNode joined = Parts.join(left.rows(), right.rows(), join.kind(), conditions);
    List<RexNode> columns = Rexes.columns(joined);
    int start = left.rows().getRowType().getFieldCount();
    int end = join.returnsRight() ? start + join.rightWidth() : start;
    return Rels.project(
        joined, Rexes.concat(columns.subList(0, leftWidth), columns.subList(start, end)));
  }

  private static boolean isSubquery(RexNode node) {
    return RexCalls.operation(node) instanceof Subquery;
  }

  private static final class Placement extends RexShuttle {
    private final SubqueryJoiner left;
    private final SubqueryJoiner right;
    private final int leftWidth;
    private final int rightStart;

    Placement(SubqueryJoiner left, SubqueryJoiner right, int leftWidth) {
      this.left = left;
      this.right = right;
      this.leftWidth = leftWidth;
      this.rightStart = left.rows().getRowType().getFieldCount();
    }

    @Override
    public RexNode visitInputRef(RexInputRef column) {
      return column.getIndex() < leftWidth ? column : RexUtil.shift(column, rightStart - leftWidth);
    }

    @Override
    public RexNode visitCall(RexCall call) {
      if (!isSubquery(call)) {
        return super.visitCall(call);
      }
      return Side.of(call, leftWidth) == Side.RIGHT
          ? RexUtil.shift(right.apply(RexUtil.shift(call, -leftWidth)), rightStart)
          : left.apply(call);
    }
  }
}
