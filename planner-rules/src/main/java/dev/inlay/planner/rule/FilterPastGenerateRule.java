package dev.inlay.planner.rule;

import dev.inlay.planner.rel.Generate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.jspecify.annotations.Nullable;

/** Applies conditions on the columns that a generator only repeats before it runs. */
final class FilterPastGenerateRule extends PushRule<Filter, Generate> {
  FilterPastGenerateRule() {
    super(Filter.class, Generate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter, Generate generate) {
    Rels.Conjuncts conjuncts =
        Rels.Conjuncts.of(
            filter, part -> RelOptUtil.InputFinder.bits(part).length() <= generate.keptCount());
    if (conjuncts.movable().isEmpty()) {
      return null;
    }
    RelNode input = Rels.filter(generate.getInput(), conjuncts.movable());
    return Rels.filter(new Generate(input, generate.call()), conjuncts.fixed());
  }
}
