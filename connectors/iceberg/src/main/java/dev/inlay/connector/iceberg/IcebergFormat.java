package dev.inlay.connector.iceberg;

import dev.inlay.connector.iceberg.rest.CatalogSettings;
import dev.inlay.connector.iceberg.rest.RestCatalog;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.storage.StorageOptions;
import java.util.List;
import java.util.Map;

/** Opens Iceberg tables. */
public final class IcebergFormat implements TableFormat {
  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public ManagedTable open(TableFolder folder) {
    return new FolderTable(folder);
  }

  @Override
  public ManagedTable open(Map<String, String> catalog, List<String> name, StorageOptions storage) {
    return new CatalogTable(new CatalogSettings(catalog), List.copyOf(name), storage);
  }

  @Override
  public List<String> tables(
      Map<String, String> catalog, List<String> namespace, QueryContext context) {
    return RestCatalog.of(new CatalogSettings(catalog)).tables(namespace, context);
  }
}
