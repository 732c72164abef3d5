package dev.inlay.adapter.schema;

import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.rel.SourceTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes a lake's tables to the planner. */
public final class LakeTables {
  private LakeTables() {}

  public static Catalog.Entry entry(TableName name, LakeTable table, boolean pushdown) {
    int columnCount = table.columns().size();
    Set<Integer> keys =
        IntStream.range(columnCount - table.keyCount(), columnCount)
            .boxed()
            .collect(Collectors.toUnmodifiableSet());
    return new Catalog.Entry(
        new SourceTable(name.toString(), table.source(), new SourceTable.Abilities(pushdown, keys)),
        dateKeys(table.dateKeys()));
  }

  private static List<Integer> dateKeys(@Nullable DateKeys keys) {
    if (keys instanceof DateKeys.Date date) {
      return date.hour() < 0 ? List.of(date.date()) : List.of(date.date(), date.hour());
    }
    return keys instanceof DateKeys.YearMonthDay parts
        ? List.of(parts.year(), parts.month(), parts.day())
        : List.of();
  }
}
