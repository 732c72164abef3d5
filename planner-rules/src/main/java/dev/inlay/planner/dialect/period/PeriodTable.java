package dev.inlay.planner.dialect.period;

import dev.inlay.engine.period.Period;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.planner.dialect.operator.ScalarOperator;
import dev.inlay.planner.rel.RelTypes;
import dev.inlay.planner.rel.SourceTable;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;

/** One mention of a table, with its period. It plans as a filter on the table. */
public final class PeriodTable extends AbstractTable implements TranslatableTable {
  private final SourceTable table;
  private final List<Integer> dateKeys;
  private final Period period;

  /** The keys are a date, a date and an hour, or a year, a month and a day. */
  public PeriodTable(SourceTable table, List<Integer> dateKeys, Period period) {
    this.table = table;
    this.dateKeys = dateKeys;
    this.period = period;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory typeFactory) {
    return table.getRowType(typeFactory);
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable reference) {
    RelNode scan = table.toRel(context, reference);
    RexBuilder builder = context.getCluster().getRexBuilder();
    List<RexNode> keys =
        dateKeys.stream().<RexNode>map(key -> builder.makeInputRef(scan, key)).toList();
    return LogicalFilter.create(
        scan,
        builder.makeCall(
            RelTypes.toCalcite(SimpleType.BOOLEAN),
            new ScalarOperator(new WithinPeriod(period)),
            keys));
  }
}
