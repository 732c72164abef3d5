package dev.inlay.connector.iceberg;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import java.util.List;

/** A table, wherever its current metadata comes from. */
interface IcebergTable extends ManagedTable {
  TableState load(QueryContext context);

  @Override
  default TableSnapshot snapshot(TableVersion version, QueryContext context) {
    return load(context).at(version);
  }

  @Override
  default List<Change> history(QueryContext context) {
    return load(context).history();
  }
}
