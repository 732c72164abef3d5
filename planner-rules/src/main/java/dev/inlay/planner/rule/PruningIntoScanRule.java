package dev.inlay.planner.rule;

import dev.inlay.planner.rel.ScanWork;
import dev.inlay.planner.rel.SourceScan;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * Tells a scan in a host's plan of the conjuncts by which it can prune. The filter stays, since
 * only the host can say which rows pass it.
 */
final class PruningIntoScanRule extends PushRule<Filter, SourceScan> {
  private final BiPredicate<SourceScan, RexNode> prunes;

  PruningIntoScanRule(BiPredicate<SourceScan, RexNode> prunes) {
    super(Filter.class, SourceScan.class);
    this.prunes = prunes;
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter, SourceScan scan) {
    ScanWork work = scan.work();
    // Once only: the host's rules keep rewording the filter, and each wording would be added.
    if (!scan.takesWork() || !work.filters().isEmpty()) {
      return null;
    }
    RexNode condition =
        RexUtil.expandSearch(filter.getCluster().getRexBuilder(), null, filter.getCondition());
    List<RexNode> pushed =
        RelOptUtil.conjunctions(condition).stream()
            .map(conjunct -> Substitution.apply(conjunct, work.outputs()))
            .filter(conjunct -> prunes.test(scan, conjunct))
            .toList();
    return pushed.isEmpty()
        ? null
        : filter.copy(filter.getTraitSet(), List.of(scan.with(work.plusFilters(pushed))));
  }
}
