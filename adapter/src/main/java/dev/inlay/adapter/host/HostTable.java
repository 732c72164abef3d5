package dev.inlay.adapter.host;

import dev.inlay.planner.rel.SourceTable;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;

/** A table in the host's types. It is described at first use, so a bad one can still be listed. */
final class HostTable extends AbstractTable implements TranslatableTable {
  private final Supplier<SourceTable> table;
  private final HostLake lake;

  HostTable(Supplier<SourceTable> table, HostLake lake) {
    this.table = table;
    this.lake = lake;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return new HostTypes(factory).row(table.get().source().columns(), StructKind.FULLY_QUALIFIED);
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable relTable) {
    return new HostScan(context.getCluster(), relTable, table.get(), null, lake);
  }
}
