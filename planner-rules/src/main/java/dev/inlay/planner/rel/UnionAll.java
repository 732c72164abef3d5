package dev.inlay.planner.rel;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;

/** UNION ALL of inputs that have the very same types. Calcite's own would derive them anew. */
public final class UnionAll extends Union {
  private static final int MAX_INPUTS = 64;

  /** A union of unions if the inputs are many, since Calcite copies them all when one changes. */
  public static UnionAll of(List<RelNode> inputs) {
    if (inputs.size() <= MAX_INPUTS) {
      return new UnionAll(inputs);
    }
    List<RelNode> groups = new ArrayList<>();
    for (int from = 0; from < inputs.size(); from += MAX_INPUTS) {
      List<RelNode> group = inputs.subList(from, Math.min(from + MAX_INPUTS, inputs.size()));
      groups.add(group.size() == 1 ? group.get(0) : new UnionAll(group));
    }
    return of(groups);
  }

  public UnionAll(List<RelNode> inputs) {
    super(
        inputs.get(0).getCluster(),
        inputs.get(0).getCluster().traitSetOf(Convention.NONE),
        List.of(),
        inputs,
        true);
  }

  @Override
  public UnionAll copy(RelTraitSet traits, List<RelNode> inputs, boolean all) {
    return new UnionAll(inputs);
  }

  @Override
  protected RelDataType deriveRowType() {
    return getInput(0).getRowType();
  }
}
