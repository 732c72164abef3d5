package dev.inlay.planner.dialect.syntax;

import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/** A call in FROM of a function that describes files or a history. It has no operands. */
public final class InspectionOperator extends SqlSpecialOperator {
  public static final List<String> NAMES =
      List.of("parquet_schema", "parquet_metadata", "parquet_pages");

  /** The names of the function that lists a table's versions. */
  public static final List<String> HISTORY =
      List.of("table_history", "iceberg_snapshots", "delta_history");

  private final PathsOperator paths;
  private final @Nullable SqlIdentifier table;

  InspectionOperator(
      String name, List<PathsOperator.Argument> paths, @Nullable SqlIdentifier table) {
    super(name.toLowerCase(Locale.ROOT), SqlKind.OTHER);
    this.paths = new PathsOperator(paths);
    this.table = table;
  }

  static boolean isNamed(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return NAMES.contains(lower) || HISTORY.contains(lower);
  }

  /** There are none if a table is named. */
  public PathsOperator paths() {
    return paths;
  }

  /** The parts of the table's name, or none if paths are given. */
  public List<String> table() {
    return table == null ? List.of() : table.names;
  }
}
