package dev.inlay.planner.rel;

import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.type.SimpleType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A copy of the input for each grouping set, as {@link Plan.Expand} describes. The aggregate above
 * it is a plain one, so no rule needs to know of grouping sets.
 */
public final class Expand extends SingleRel {
  private final int keyCount;
  private final List<BitSet> sets;

  public Expand(RelNode input, int keyCount, List<BitSet> sets) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.keyCount = keyCount;
    this.sets = sets;
  }

  public int keyCount() {
    return keyCount;
  }

  public List<BitSet> sets() {
    return sets;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Expand(sole(inputs), keyCount, sets);
  }

  @Override
  protected RelDataType deriveRowType() {
    List<RelDataType> given = RelOptUtil.getFieldTypeList(input.getRowType());
    List<RelDataType> types = new ArrayList<>(given);
    given
        .subList(0, keyCount)
        .forEach(key -> types.add(RelTypes.toCalcite(RelTypes.toEngine(key))));
    types.add(RelTypes.toCalcite(SimpleType.INTEGER));
    // Calcite wants the filter of an aggregate never to be NULL.
    types.add(RelTypes.FACTORY.createSqlType(SqlTypeName.BOOLEAN));
    return RelTypes.unnamed(types);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("keys", keyCount).item("sets", sets);
  }
}
