package dev.inlay.planner.rule;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Applies conditions on group keys before grouping. */
final class FilterPastAggregateRule extends PushRule<Filter, Aggregate> {
  FilterPastAggregateRule() {
    super(Filter.class, Aggregate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter, Aggregate aggregate) {
    int keyCount = aggregate.getGroupCount();
    // Without keys there is a row even for no input, so not even a constant FALSE may move.
    if (keyCount == 0 || aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
      return null;
    }
    // A condition could tell apart the two zeros of a floating-point key, which are one group.
    ImmutableBitSet.Builder exactKeys = ImmutableBitSet.builder();
    for (RelDataTypeField key : aggregate.getRowType().getFieldList().subList(0, keyCount)) {
      if (Rels.hasOneFormPerValue(key.getType())) {
        exactKeys.set(key.getIndex());
      }
    }
    ImmutableBitSet allowed = exactKeys.build();
    Rels.Conjuncts conjuncts =
        Rels.Conjuncts.of(filter, part -> allowed.contains(RelOptUtil.InputFinder.bits(part)));
    if (conjuncts.movable().isEmpty()) {
      return null;
    }
    List<RexNode> keys = new ArrayList<>();
    for (int key : aggregate.getGroupSet()) {
      keys.add(RexInputRef.of(key, aggregate.getInput().getRowType()));
    }
    RelNode input =
        Rels.filter(
            aggregate.getInput(),
            conjuncts.movable().stream().map(part -> Substitution.apply(part, keys)).toList());
    return Rels.filter(aggregate.copy(aggregate.getTraitSet(), List.of(input)), conjuncts.fixed());
  }
}
