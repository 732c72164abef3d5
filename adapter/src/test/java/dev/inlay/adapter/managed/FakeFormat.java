package dev.inlay.adapter.managed;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.storage.StorageOptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Stands in for the Iceberg connector, with records in memory. Delta's is left missing. */
public final class FakeFormat implements TableFormat {
  /** By folder, or by the catalog's token and then the levels of the name. */
  static final Map<List<String>, FakeTable> TABLES = new ConcurrentHashMap<>();

  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public ManagedTable open(TableFolder folder) {
    return TABLES.get(List.of(folder.root().path()));
  }

  @Override
  public ManagedTable open(Map<String, String> catalog, List<String> name, StorageOptions storage) {
    return TABLES.get(key(catalog, name));
  }

  @Override
  public List<String> tables(
      Map<String, String> catalog, List<String> namespace, QueryContext context) {
    return TABLES.keySet().stream()
        .filter(key -> key.subList(0, key.size() - 1).equals(key(catalog, namespace)))
        .map(key -> key.get(key.size() - 1))
        .toList();
  }

  private static List<String> key(Map<String, String> catalog, List<String> name) {
    return Stream.concat(Stream.of(catalog.get("token")), name.stream()).toList();
  }
}
