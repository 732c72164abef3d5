package dev.inlay.adapter.schema;

import dev.inlay.adapter.sys.LastQuery;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.storage.Entry;
import dev.inlay.planner.dialect.Catalog;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every table that one session can name: those of its lake, and those of the schema sys. */
public final class Schemas {
  private static final Comparator<TableName> ORDER =
      Comparator.comparing(TableName::schema).thenComparing(TableName::name);

  private final Lake lake;
  private final boolean pushdown;
  private final LastQuery lastQuery;
  private final Map<TableName, Catalog.Entry> entries = new ConcurrentHashMap<>();

  public Schemas(Lake lake, boolean pushdown, LastQuery lastQuery) {
    this.lake = lake;
    this.pushdown = pushdown;
    this.lastQuery = lastQuery;
  }

  /** The tables that are there now, by schema and name. */
  public List<TableName> tables(QueryContext context) {
    Set<TableName> names = new TreeSet<>(ORDER);
    names.addAll(lake.tables(context));
    names.add(LastQuery.NAME);
    return List.copyOf(names);
  }

  /** The catalog for one statement, to whose context any reading of folders and footers counts. */
  public Catalog catalog(QueryContext context) {
    return new Catalog() {
      @Override
      public @Nullable Entry find(List<String> name) {
        if (String.join(".", name).equalsIgnoreCase(LastQuery.NAME.toString())) {
          return new Entry(lastQuery.table(), List.of());
        }
        LakeTable table = lake.table(name, context);
        return table == null
            ? null
            : entries.computeIfAbsent(table.name(), key -> LakeTables.entry(table, pushdown));
      }

      @Override
      public List<String> names() {
        return tables(context).stream().map(TableName::toString).toList();
      }
    };
  }

  /** Forgets the schema of every table. */
  public void refresh() {
    lake.refresh();
    entries.clear();
  }
}
