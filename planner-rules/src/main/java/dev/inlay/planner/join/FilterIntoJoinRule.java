package dev.inlay.planner.join;

import dev.inlay.engine.plan.JoinKind;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rel.Side;
import dev.inlay.planner.rule.PushRule;
import dev.inlay.planner.rule.Rels;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * Moves a filter's conjuncts to the side of a join that they read, or into an inner join's
 * conditions. An outer join whose padded rows the filter would drop stops padding them.
 */
final class FilterIntoJoinRule extends PushRule<Filter, JoinRel> {
  FilterIntoJoinRule() {
    super(Filter.class, JoinRel.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter, JoinRel join) {
    int leftWidth = join.leftWidth();
    List<RexNode> conjuncts = Disjunctions.factor(RelOptUtil.conjunctions(filter.getCondition()));
    JoinKind kind = withoutRejectedPadding(join, filter.getCondition());
    boolean padsLeft = kind == JoinKind.RIGHT || kind == JoinKind.FULL;
    List<RexNode> left = new ArrayList<>();
    List<RexNode> right = new ArrayList<>();
    List<RexNode> conditions = new ArrayList<>(join.conditions());
    List<RexNode> above = new ArrayList<>();
    for (RexNode conjunct : conjuncts) {
      Side side = Side.of(conjunct, leftWidth);
      if (!RexUtil.isDeterministic(conjunct)) {
        above.add(conjunct);
      } else if ((side == Side.LEFT || side == Side.NEITHER) && !padsLeft) {
        left.add(conjunct);
      } else if (side == Side.RIGHT && (kind == JoinKind.INNER || kind == JoinKind.RIGHT)) {
        right.add(conjunct);
      } else if (kind == JoinKind.INNER) {
        conditions.add(conjunct);
        left.addAll(Disjunctions.implied(conjunct, Side.LEFT, leftWidth));
        right.addAll(Disjunctions.implied(conjunct, Side.RIGHT, leftWidth));
      } else {
        above.add(conjunct);
      }
    }
    if (kind == join.kind() && above.size() == conjuncts.size()) {
      return null;
    }
    return Rels.filter(
        new JoinRel(
            Rels.filter(join.getLeft(), left),
            Rels.filter(join.getRight(), Rexes.shift(right, -leftWidth)),
            kind,
            conditions),
        above);
  }

  private static JoinKind withoutRejectedPadding(JoinRel join, RexNode condition) {
    JoinKind kind = join.kind();
    if (kind != JoinKind.LEFT && kind != JoinKind.RIGHT && kind != JoinKind.FULL) {
      return kind;
    }
    boolean padsLeft =
        kind != JoinKind.LEFT && !new NullRejection(0, join.leftWidth()).rejects(condition);
    boolean padsRight =
        kind != JoinKind.RIGHT
            && !new NullRejection(join.leftWidth(), Integer.MAX_VALUE).rejects(condition);
    if (padsLeft) {
      return padsRight ? JoinKind.FULL : JoinKind.RIGHT;
    }
    return padsRight ? JoinKind.LEFT : JoinKind.INNER;
  }
}
