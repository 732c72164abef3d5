package dev.inlay.planner.rel;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** The rows of the left input, and those that the right one makes of each round's new rows. */
public final class Recursion extends BiRel {
  private final String name;
  private final boolean distinct;

  /** {@code name} is the one that its {@link PreviousRound}s have. */
  public Recursion(String name, RelNode seed, RelNode step, boolean distinct) {
    super(seed.getCluster(), seed.getCluster().traitSetOf(Convention.NONE), seed, step);
    this.name = name;
    this.distinct = distinct;
  }

  public String name() {
    return name;
  }

  public boolean isDistinct() {
    return distinct;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Recursion(name, inputs.get(0), inputs.get(1), distinct);
  }

  @Override
  protected RelDataType deriveRowType() {
    return left.getRowType();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("name", name).item("distinct", distinct);
  }

  /** The rows that the round before found. */
  public static final class PreviousRound extends AbstractRelNode {
    private final String name;

    public PreviousRound(RelOptCluster cluster, String name, RelDataType rowType) {
      super(cluster, cluster.traitSetOf(Convention.NONE));
      this.name = name;
      this.rowType = rowType;
    }

    public String name() {
      return name;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
      return super.explainTerms(writer).item("name", name);
    }
  }
}
