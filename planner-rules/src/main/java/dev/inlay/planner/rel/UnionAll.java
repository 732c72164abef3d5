package dev.inlay.planner.rel;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;

/** UNION ALL of inputs that have the very same types. Calcite's own would derive them anew. */
public final class UnionAll extends Union {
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
