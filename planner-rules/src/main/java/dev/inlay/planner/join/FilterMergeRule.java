package dev.inlay.planner.join;

import dev.inlay.planner.rule.PushRule;
import dev.inlay.planner.rule.Rels;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/** Makes two filters one, so that the upper can pass where the lower cannot. */
final class FilterMergeRule extends PushRule<Filter, Filter> {
  FilterMergeRule() {
    super(Filter.class, Filter.class);
  }

  @Override
  protected RelNode rewrite(Filter top, Filter bottom) {
    return Rels.filter(bottom.getInput(), List.of(bottom.getCondition(), top.getCondition()));
  }
}
