package dev.inlay.planner.rule;

import dev.inlay.planner.rel.UnionAll;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/** Filters each input of a union. */
final class FilterPastUnionRule extends PushRule<Filter, UnionAll> {
  FilterPastUnionRule() {
    super(Filter.class, UnionAll.class);
  }

  @Override
  protected RelNode rewrite(Filter filter, UnionAll union) {
    return new UnionAll(
        union.getInputs().stream()
            .map(input -> filter.copy(filter.getTraitSet(), List.of(input)))
            .toList());
  }
}
