package dev.inlay.planner.join;

import dev.inlay.engine.plan.JoinKind;
import dev.inlay.planner.rel.JoinRel;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rel.Side;
import dev.inlay.planner.rule.PushRule;
import dev.inlay.planner.rule.Rels;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Filters a side of a join by the conditions on it alone, unless its unmatched rows are kept. */
final class ConditionsPastJoinRule extends RelOptRule {
  ConditionsPastJoinRule() {
    super(PushRule.chain(List.of(JoinRel.class)), "InlayJoinConditions");
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    JoinRel join = call.rel(0);
    JoinKind kind = join.kind();
    boolean dropsLeft = kind == JoinKind.INNER || kind == JoinKind.RIGHT || kind == JoinKind.SEMI;
    boolean dropsRight = kind != JoinKind.RIGHT && kind != JoinKind.FULL;
    int fixed = kind == JoinKind.MARK ? 1 : 0;
    List<RexNode> all = join.conditions();
    List<RexNode> kept = new ArrayList<>(all.subList(0, fixed));
    List<RexNode> left = new ArrayList<>();
    List<RexNode> right = new ArrayList<>();
    for (RexNode condition : Disjunctions.factor(all.subList(fixed, all.size()))) {
      Side side =
          RexUtil.isDeterministic(condition) ? Side.of(condition, join.leftWidth()) : Side.BOTH;
      if (dropsRight && (side == Side.RIGHT || side == Side.NEITHER)) {
        right.add(condition);
      } else if (dropsLeft && side == Side.LEFT) {
        left.add(condition);
      } else {
        kept.add(condition);
      }
    }
    if (!kept.equals(all)) {
      call.transformTo(
          new JoinRel(
              Rels.filter(join.getLeft(), left),
              Rels.filter(join.getRight(), Rexes.shift(right, -join.leftWidth())),
              kind,
              kept));
    }
  }
}
