package dev.inlay.adapter.schema;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.RefusedVersion;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.lake.managed.ManagedLayout;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.rel.SourceTable;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes a lake's tables to the planner. */
public final class LakeTables {
  private LakeTables() {}

  /** What finding another version of the table reads counts to the context. */
  public static Catalog.Entry entry(
      TableName name, LakeTable table, boolean pushdown, QueryContext context) {
    int columnCount = table.columns().size();
    Set<Integer> keys =
        IntStream.range(columnCount - table.keyCount(), columnCount)
            .boxed()
            .collect(Collectors.toUnmodifiableSet());
    ManagedLayout managed = table.managed();
    String shown = managed == null ? name.toString() : name + clause(managed, context);
    return new Catalog.Entry(
        new SourceTable(shown, table.source(), new SourceTable.Abilities(pushdown, keys)),
        dateKeys(table.dateKeys()),
        managed == null
            ? null
            : new Versions(version -> entry(name, table.at(version, context), pushdown, context)));
  }

  static Catalog.Versions versions(RefusedVersion newest, boolean pushdown, QueryContext context) {
    return new Versions(
        version -> {
          LakeTable table = newest.at(version, context);
          return entry(table.name(), table, pushdown, context);
        });
  }

  private record Versions(Function<TableVersion, Catalog.Entry> at) implements Catalog.Versions {
    @Override
    public Catalog.Entry numbered(long number) {
      return at.apply(new TableVersion.Numbered(number));
    }

    @Override
    public Catalog.Entry asOf(Instant time) {
      return at.apply(new TableVersion.AsOf(time));
    }
  }

  private static String clause(ManagedLayout layout, QueryContext context) {
    TableVersion version = layout.version();
    if (version instanceof TableVersion.Numbered numbered) {
      return " FOR VERSION AS OF " + numbered.number();
    }
    if (version instanceof TableVersion.AsOf asOf) {
      long number = ManagedLayout.snapshot(layout.table(), version, context).number();
      return " FOR TIMESTAMP AS OF '" + asOf.time() + "' version=" + number;
    }
    return "";
  }

  private static List<Integer> dateKeys(@Nullable DateKeys keys) {
    return keys == null ? List.of() : keys.columns();
  }
}
