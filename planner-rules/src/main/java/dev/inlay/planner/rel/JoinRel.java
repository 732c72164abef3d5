package dev.inlay.planner.rel;

import dev.inlay.engine.plan.JoinKind;
import dev.inlay.engine.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * A join of any of the engine's kinds. The columns of its inputs are all nullable, so a change of
 * kind or of order changes no type.
 */
public final class JoinRel extends BiRel {
  private final JoinKind kind;
  private final List<RexNode> conditions;

  /**
   * The conditions read the left columns and then the right ones. The first of a MARK join is the
   * equality that it tests, with the left input's value first.
   */
  public JoinRel(RelNode left, RelNode right, JoinKind kind, List<RexNode> conditions) {
    super(left.getCluster(), left.getCluster().traitSetOf(Convention.NONE), left, right);
    this.kind = kind;
    this.conditions = List.copyOf(conditions);
  }

  public JoinKind kind() {
    return kind;
  }

  public List<RexNode> conditions() {
    return conditions;
  }

  public int leftWidth() {
    return left.getRowType().getFieldCount();
  }

  public int rightWidth() {
    return right.getRowType().getFieldCount();
  }

  public boolean returnsLeft() {
    return kind != JoinKind.RIGHT_SEMI && kind != JoinKind.RIGHT_ANTI;
  }

  public boolean returnsRight() {
    return kind != JoinKind.SEMI && kind != JoinKind.ANTI && !returnsMark();
  }

  /** Whether the left columns are followed by a BOOLEAN that tells of a match. */
  public boolean returnsMark() {
    return kind == JoinKind.MARK || kind == JoinKind.EXISTS;
  }

  @Override
  protected RelDataType deriveRowType() {
    List<RelDataType> types = new ArrayList<>();
    if (returnsLeft()) {
      types.addAll(RelOptUtil.getFieldTypeList(left.getRowType()));
    }
    if (returnsRight()) {
      types.addAll(RelOptUtil.getFieldTypeList(right.getRowType()));
    }
    if (returnsMark()) {
      types.add(RelTypes.toCalcite(SimpleType.BOOLEAN));
    }
    return RelTypes.unnamed(types);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new JoinRel(inputs.get(0), inputs.get(1), kind, conditions);
  }

  @Override
  public RelNode accept(RexShuttle shuttle) {
    List<RexNode> changed = shuttle.apply(conditions);
    return changed.equals(conditions) ? this : new JoinRel(left, right, kind, changed);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("kind", kind).item("conditions", conditions);
  }
}
