package dev.inlay.adapter.host;

import dev.inlay.adapter.model.SchemaTables;
import dev.inlay.lake.catalog.TableName;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.Lookup;
import org.jspecify.annotations.Nullable;

/** A lake, or one of its nested schemas, as a Calcite schema. A new name is found at once. */
public final class HostSchema extends AbstractSchema {
  private final HostLake lake;

  /** The names that lead here from the lake's own schema. */
  private final List<String> path;

  private HostSchema(HostLake lake, List<String> path) {
    this.lake = lake;
    this.path = path;
  }

  public static Schema of(SchemaTables tables) {
    return new HostSchema(new HostLake(tables), List.of());
  }

  @Override
  public Lookup<Table> tables() {
    return new Names<>(() -> tableNames(lake.tables()), this::spellingOfTable, this::table);
  }

  @Override
  public Lookup<Schema> subSchemas() {
    return new Names<>(() -> schemaNames(lake.tables()), this::spellingOfSchema, this::schema);
  }

  private Table table(String name) {
    return new HostTable(() -> lake.describe(qualified(name)), lake);
  }

  private Schema schema(String name) {
    return new HostSchema(lake, Stream.concat(path.stream(), Stream.of(name)).toList());
  }

  private @Nullable String spellingOfTable(String name) {
    return Names.spelling(name, tableNames(listingFor(name)));
  }

  private @Nullable String spellingOfSchema(String name) {
    return Names.spelling(name, schemaNames(listingFor(name)));
  }

  /** Only a name that the last listing lacks is worth another. */
  private List<TableName> listingFor(String name) {
    List<TableName> last = lake.lastListing();
    boolean known =
        Names.spelling(name, tableNames(last)) != null
            || Names.spelling(name, schemaNames(last)) != null;
    return known ? last : lake.tables();
  }

  private Set<String> tableNames(List<TableName> listing) {
    return listing.stream()
        .filter(table -> pathOf(table).equals(path))
        .map(TableName::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Calcite would take a schema before a table of the same name, so such a one is left out. */
  private Set<String> schemaNames(List<TableName> listing) {
    Set<String> names = new TreeSet<>();
    for (TableName table : listing) {
      List<String> schema = pathOf(table);
      if (schema.size() > path.size() && schema.subList(0, path.size()).equals(path)) {
        names.add(schema.get(path.size()));
      }
    }
    Set<String> tables = tableNames(listing);
    names.removeIf(name -> Names.spelling(name, tables) != null);
    return names;
  }

  private TableName qualified(String name) {
    return new TableName(path.isEmpty() ? TableName.MAIN : String.join(".", path), name);
  }

  private static List<String> pathOf(TableName table) {
    return table.schema().equals(TableName.MAIN)
        ? List.of()
        : List.of(table.schema().split("\\.", -1));
  }
}
