package dev.inlay.planner.rule;

import dev.inlay.planner.rel.SourceScan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rex.RexNode;

/** The rules, and the fixed order in which they run. */
public final class ScanRules {
  public static final List<RelOptRule> FILTERS =
      List.of(
          new FilterPastProjectRule(),
          new FilterPastSortRule(),
          new FilterPastWindowRule(),
          new FilterPastAggregateRule(),
          new FilterPastUnionRule(),
          new FilterPastGenerateRule(),
          new FilterIntoScanRule());

  public static final List<RelOptRule> COLUMNS =
      List.of(
          new ProjectMergeRule(),
          new ProjectPastFilterRule(),
          new ProjectPastSortRule(),
          new ProjectPastUnionRule(),
          new ProjectPastGenerateRule(),
          new ProjectPastWindowRule(),
          new ProjectIntoScanRule());

  private static final List<RelOptRule> SUMMARIES =
      List.of(
          new FirstRowsIntoScanRule(false),
          new FirstRowsIntoScanRule(true),
          new AggregateIntoScanRule(false),
          new AggregateIntoScanRule(true));

  /** Limits and aggregates come last, since they need to sit on a scan that has its filters. */
  public static final HepProgram PROGRAM =
      HepProgram.builder()
          .addRuleCollection(FILTERS)
          .addRuleCollection(COLUMNS)
          .addRuleInstance(new FirstRowsIntoUnionRule())
          .addRuleCollection(SUMMARIES)
          .build();

  private ScanRules() {}

  /** The rules for somebody else's planner. Each matches a scan, so none touches other tables. */
  public static List<RelOptRule> forHost(BiPredicate<SourceScan, RexNode> prunes) {
    List<RelOptRule> rules = new ArrayList<>(SUMMARIES);
    rules.add(new ProjectIntoScanRule());
    rules.add(new PruningIntoScanRule(prunes));
    return List.copyOf(rules);
  }
}
