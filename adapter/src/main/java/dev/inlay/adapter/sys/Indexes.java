package dev.inlay.adapter.sys;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.catalog.IndexCoverage;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.planner.rel.SourceTable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The table {@code sys.indexes}: a row for each indexed column of each table. */
public final class Indexes {
  public static final TableName NAME = new TableName("sys", "indexes");

  private static final List<Field> COLUMNS =
      Stream.concat(
              Stream.of("table_schema", "table_name", "column_name")
                  .map(name -> new Field(name, SimpleType.VARCHAR)),
              Stream.of("files", "files_indexed", "files_stale", "files_missing", "bytes")
                  .map(name -> new Field(name, SimpleType.BIGINT)))
          .toList();

  private Indexes() {}

  public static SourceTable table(
      Function<QueryContext, List<TableName>> tables,
      BiFunction<TableName, QueryContext, List<IndexCoverage>> indexes) {
    return new SystemSource(
            COLUMNS,
            context ->
                tables.apply(context).stream()
                    .flatMap(
                        table ->
                            indexes.apply(table, context).stream().map(index -> row(table, index)))
                    .toList())
        .table(NAME.toString());
  }

  private static Row row(TableName table, IndexCoverage index) {
    return Row.of(
        table.schema(),
        table.name(),
        index.column().isEmpty() ? null : String.join(".", index.column()),
        index.files(),
        index.indexed(),
        index.stale(),
        index.missing(),
        index.bytes());
  }
}
