package dev.inlay.planner.rule;

import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepProgram;

/** The rules, and the fixed order in which they run. */
public final class ScanRules {
  private static final List<RelOptRule> FILTERS =
      List.of(
          new FilterPastProjectRule(),
          new FilterPastSortRule(),
          new FilterPastAggregateRule(),
          new FilterIntoScanRule());

  private static final List<RelOptRule> COLUMNS =
      List.of(
          new ProjectMergeRule(),
          new ProjectPastFilterRule(),
          new ProjectPastSortRule(),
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
          .addRuleCollection(SUMMARIES)
          .build();

  private ScanRules() {}
}
