package dev.inlay.planner.rule;

import dev.inlay.planner.rel.UnionAll;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Has each input of a union keep only its own first rows, so that its scan can stop early. */
final class FirstRowsIntoUnionRule extends PushRule<Sort, UnionAll> {
  FirstRowsIntoUnionRule() {
    super(Sort.class, UnionAll.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Sort sort, UnionAll union) {
    // Without an order the limit stops the inputs anyway.
    if (sort.fetch == null
        || sort.offset != null
        || !RexUtil.isDeterministic(sort.fetch)
        || sort.getCollation().getFieldCollations().isEmpty()
        || union.getInputs().stream().allMatch(input -> input.stripped() instanceof Sort)) {
      return null;
    }
    List<RelNode> inputs =
        union.getInputs().stream()
            .map(input -> sort.copy(sort.getTraitSet(), List.of(input)))
            .collect(Collectors.toList());
    return sort.copy(sort.getTraitSet(), List.of(new UnionAll(inputs)));
  }
}
