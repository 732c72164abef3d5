package dev.inlay.planner.rule;

import dev.inlay.planner.rel.ScanWork;
import dev.inlay.planner.rel.SourceScan;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Gives a scan its filter. Which parts can prune is settled at each execution, when the parameters
 * are known.
 */
final class FilterIntoScanRule extends PushRule<Filter, SourceScan> {
  FilterIntoScanRule() {
    super(Filter.class, SourceScan.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter, SourceScan scan) {
    Rels.Conjuncts conjuncts = Rels.Conjuncts.of(filter, conjunct -> scan.takesWork());
    if (conjuncts.movable().isEmpty()) {
      return null;
    }
    ScanWork work = scan.work();
    List<RexNode> pushed =
        conjuncts.movable().stream().map(part -> Substitution.apply(part, work.outputs())).toList();
    return Rels.filter(scan.with(work.plusFilters(pushed)), conjuncts.fixed());
  }
}
