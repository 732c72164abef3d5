package dev.inlay.adapter.host;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Field;
import dev.inlay.planner.rel.SourceTable;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.DynamicRecordTypeImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A table in the host's types. It is described at first use, so a bad one can still be listed. */
final class HostTable extends AbstractTable implements TranslatableTable {
  private final Supplier<SourceTable> table;
  private final HostLake lake;
  private volatile @Nullable InlayException failure;

  HostTable(Supplier<SourceTable> table, HostLake lake) {
    this.table = table;
    this.lake = lake;
  }

  /**
   * An error here would break {@code getColumns} for every table. So an unreadable one shows no
   * columns, accepts any name, and fails when it is planned.
   */
  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    try {
      List<Field> columns = table.get().source().columns();
      failure = null;
      return new HostTypes(factory).row(columns, StructKind.FULLY_QUALIFIED);
    } catch (InlayException e) {
      failure = e;
      return new DynamicRecordTypeImpl(factory);
    }
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable relTable) {
    InlayException unreadable = failure;
    if (unreadable != null) {
      throw unreadable;
    }
    return new HostScan(context.getCluster(), relTable, table.get(), null, lake);
  }
}
