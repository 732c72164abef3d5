package dev.inlay.adapter.host;

import dev.inlay.adapter.model.SchemaTables;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.catalog.LakeTable;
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

/** A lake, or one of its nested schemas, as a Calcite schema. Names are looked up afresh. */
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
    return new Names<>(this::tableNames, this::spellingOfTable, this::table);
  }

  @Override
  public Lookup<Schema> subSchemas() {
    return new Names<>(this::schemaNames, this::spellingOfSchema, this::schema);
  }

  private Table table(String name) {
    return new HostTable(() -> lake.describe(qualified(name)), lake);
  }

  private Schema schema(String name) {
    return new HostSchema(lake, Stream.concat(path.stream(), Stream.of(name)).toList());
  }

  private @Nullable String spellingOfTable(String name) {
    String known = readableTable(name);
    return known != null ? known : Names.spelling(name, tableNames());
  }

  /** Calcite tries every table's name as a schema's first, which should not cost a listing. */
  private @Nullable String spellingOfSchema(String name) {
    return readableTable(name) != null ? null : Names.spelling(name, schemaNames());
  }

  private @Nullable String readableTable(String name) {
    try {
      LakeTable table = lake.find(qualified(name));
      return table != null && isHere(table.name()) ? table.name().name() : null;
    } catch (InlayException e) {
      // It is still listed, and fails the statements that ask for its columns.
      return null;
    }
  }

  private Set<String> tableNames() {
    return lake.tables().stream()
        .filter(this::isHere)
        .map(TableName::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private Set<String> schemaNames() {
    Set<String> names = new TreeSet<>();
    for (TableName table : lake.tables()) {
      List<String> schema = pathOf(table);
      if (schema.size() > path.size() && schema.subList(0, path.size()).equals(path)) {
        names.add(schema.get(path.size()));
      }
    }
    return names;
  }

  private boolean isHere(TableName table) {
    return pathOf(table).equals(path);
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
