package dev.inlay.connector.iceberg.write;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.managed.NewFiles;
import dev.inlay.lake.managed.TableChange;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableWriter;
import java.util.List;

/** Starts writes to Iceberg tables. */
public final class IcebergWriter implements TableWriter {
  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public TableChange change(
      TableFolder folder,
      List<Field> columns,
      List<String> partitionBy,
      NewFiles files,
      QueryContext context) {
    return new IcebergChange(folder, columns, partitionBy, files, context);
  }
}
