package dev.inlay.planner.dialect.syntax;

import dev.inlay.planner.rel.StoredNames;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** A statement that has no query to plan. Names are as they were spelled. */
public sealed interface Command {
  /** {@code REFRESH [table]}. An empty name stands for every table. */
  record Refresh(List<String> table) implements Command {}

  /** {@code SHOW TABLES}. */
  record ShowTables() implements Command {}

  /** {@code SHOW TABLES FROM schema}. */
  record ShowTablesIn(String schema) implements Command {}

  /** {@code SHOW SCHEMAS}. */
  record ShowSchemas() implements Command {}

  /** {@code SUMMARIZE}, with the text of its table or query as an item of FROM. */
  record Summarize(String rows) implements Command {}

  /** {@code CREATE VIEW}. The column names, if any were given, are already part of {@code sql}. */
  record CreateView(List<String> name, String sql, IfExists ifExists) implements Command {}

  /** {@code DROP VIEW}. */
  record DropView(List<String> name, boolean onlyIfExists) implements Command {}

  /** A statement that changes files. */
  sealed interface Write extends Command {
    /** The words that it starts with. */
    default String verb() {
      return getClass().getSimpleName().toUpperCase(Locale.ROOT);
    }
  }

  /** {@code COPY}. The query counts all of the statement's parameters, the target's too. */
  record Copy(Statement rows, PathsOperator target, List<Option> options) implements Write {}

  /**
   * {@code OPTIMIZE}. At most one of the two orders has columns.
   *
   * @param condition the text after WHERE, which holds all of the statement's parameters
   */
  record Optimize(
      List<String> table,
      @Nullable String condition,
      List<OrderKey> orderBy,
      List<String> zorderBy,
      List<Option> options)
      implements Write {}

  /** {@code VACUUM}. */
  record Vacuum(List<String> table, Duration retention) implements Write {
    static final Duration DEFAULT_RETENTION = Duration.ofDays(7);
  }

  /** {@code CREATE INDEX}. */
  record CreateIndex(IndexedColumns target) implements Write {
    @Override
    public String verb() {
      return "CREATE INDEX";
    }
  }

  /** {@code DROP INDEX}. */
  record DropIndex(IndexedColumns target, boolean onlyIfExists) implements Write {
    @Override
    public String verb() {
      return "DROP INDEX";
    }
  }

  /**
   * What follows ON in an index statement.
   *
   * @param table empty if paths name the files
   * @param columns for each, its name and then those of its fields
   */
  record IndexedColumns(
      List<String> table, @Nullable PathsOperator paths, List<List<String>> columns) {}

  /** An option of a write, with the text of each value. Quotes make no difference. */
  record Option(String name, List<String> values) {}

  /** A column after the ORDER BY of OPTIMIZE. */
  record OrderKey(String column, boolean descending, boolean nullsFirst) {}

  /** What CREATE does about an earlier object of the same name. */
  enum IfExists {
    FAIL,
    KEEP,
    REPLACE
  }

  static List<String> names(SqlIdentifier name) {
    return name.names.stream().map(StoredNames::stored).toList();
  }
}
