package dev.inlay.planner.rule;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.jspecify.annotations.Nullable;

/** Filters before a sort that keeps all of its rows. */
final class FilterPastSortRule extends PushRule<Filter, Sort> {
  FilterPastSortRule() {
    super(Filter.class, Sort.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter, Sort sort) {
    if (sort.fetch != null || sort.offset != null) {
      return null;
    }
    RelNode input = filter.copy(filter.getTraitSet(), sort.getInput(), filter.getCondition());
    return sort.copy(sort.getTraitSet(), List.of(input));
  }
}
