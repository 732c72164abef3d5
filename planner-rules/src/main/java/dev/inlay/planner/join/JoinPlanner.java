package dev.inlay.planner.join;

import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.planner.rel.Rexes;
import dev.inlay.planner.rule.RulePlanner;
import dev.inlay.planner.rule.ScanRules;
import dev.inlay.planner.rule.Stacks;
import dev.inlay.planner.share.RepeatedPlans;
import dev.inlay.planner.share.SharedColumns;
import dev.inlay.planner.share.SharedFilters;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** The steps that only a plan with joins or unions needs. They come before the rules for scans. */
public final class JoinPlanner {
  private static final HepProgram FILTERS =
      program(
          ScanRules.FILTERS,
          List.of(new FilterIntoJoinRule(), new ConditionsPastJoinRule(), new FilterMergeRule()));

  private static final HepProgram COLUMNS =
      program(
          ScanRules.COLUMNS, List.of(new ProjectPastJoinRule(), new ProjectPastAggregateRule()));

  private JoinPlanner() {}

  /** The estimates affect only the order of the joins. */
  public static RelNode plan(RelNode root, Estimator estimator, Cancellation cancellation) {
    RelNode filtered =
        SharedFilters.narrow(
            RepeatedPlans.share(root), rel -> run(FILTERS, Stacks.flatten(rel), cancellation));
    RelNode ordered = new JoinOrder(estimator).apply(filtered);
    return SharedColumns.narrow(ordered, rel -> run(COLUMNS, rel, cancellation));
  }

  private static HepProgram program(List<RelOptRule> general, List<RelOptRule> forJoins) {
    return HepProgram.builder().addRuleCollection(Rexes.concat(general, forJoins)).build();
  }

  private static RelNode run(HepProgram program, RelNode root, Cancellation cancellation) {
    HepPlanner planner = new RulePlanner(program, cancellation);
    planner.setRoot(root);
    return planner.findBestExp();
  }
}
