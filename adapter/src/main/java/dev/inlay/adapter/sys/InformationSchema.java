package dev.inlay.adapter.sys;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Product;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.planner.rel.SourceTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The standard's tables about schemas, tables and columns, with the columns that apply to a lake.
 */
public final class InformationSchema {
  private static final String NAME = "information_schema";
  private static final String SCHEMATA = "catalog_name schema_name";
  private static final String TABLES = "table_catalog table_schema table_name table_type";
  private static final String COLUMNS =
      "table_catalog table_schema table_name column_name ordinal_position column_default is_nullable data_type character_maximum_length numeric_precision numeric_precision_radix numeric_scale datetime_precision";
  private static final String VIEWS = "table_catalog table_schema table_name";
  private static final String CONSTRAINT = "constraint_catalog constraint_schema constraint_name ";

  /** Tools read these to find keys, of which a lake has none. */
  private static final Map<String, String> ALWAYS_EMPTY =
      Map.of(
          "table_constraints",
              CONSTRAINT + VIEWS + " constraint_type is_deferrable initially_deferred",
          "key_column_usage",
              CONSTRAINT + VIEWS + " column_name ordinal_position position_in_unique_constraint",
          "constraint_column_usage", VIEWS + " column_name " + CONSTRAINT.strip(),
          "referential_constraints",
              CONSTRAINT
                  + "unique_constraint_catalog unique_constraint_schema unique_constraint_name match_option update_rule delete_rule");

  private static final Pattern COUNT =
      Pattern.compile("position_.*|.*_(position|length|precision|radix|scale)");

  private final Contents contents;

  /** What a session can name. */
  public interface Contents {
    List<String> schemas(QueryContext context);

    List<TableName> tables(QueryContext context);

    /** Says that the columns of all these will be asked for. */
    void loadAhead(List<TableName> tables, QueryContext context);

    boolean isView(TableName table);

    List<Field> columns(TableName table, QueryContext context);
  }

  public InformationSchema(Contents contents) {
    this.contents = contents;
  }

  /** The table of this name, in any case, or null. */
  public @Nullable SourceTable find(List<String> name) {
    if (name.size() != 2 || !name.get(0).equalsIgnoreCase(NAME)) {
      return null;
    }
    String table = name.get(1).toLowerCase(Locale.ROOT);
    SystemSource source =
        switch (table) {
          case "schemata" ->
              source(
                  SCHEMATA,
                  context ->
                      contents.schemas(context).stream()
                          .map(schema -> Row.of(Product.CATALOG, schema))
                          .toList());
          case "tables" ->
              source(
                  TABLES, context -> contents.tables(context).stream().map(this::table).toList());
          case "columns" -> source(COLUMNS, this::columns);
          case "views" ->
              source(
                  VIEWS,
                  context ->
                      contents.tables(context).stream()
                          .filter(contents::isView)
                          .map(view -> Row.of(Product.CATALOG, view.schema(), view.name()))
                          .toList());
          default ->
              ALWAYS_EMPTY.containsKey(table)
                  ? source(ALWAYS_EMPTY.get(table), context -> List.of())
                  : null;
        };
    return source == null ? null : source.table(NAME + "." + table);
  }

  private static SystemSource source(String names, Function<QueryContext, List<Row>> rows) {
    return new SystemSource(
        Stream.of(names.split(" "))
            .map(
                name ->
                    new Field(
                        name,
                        COUNT.matcher(name).matches() ? SimpleType.INTEGER : SimpleType.VARCHAR))
            .toList(),
        rows);
  }

  private Row table(TableName table) {
    String type = contents.isView(table) ? "VIEW" : "BASE TABLE";
    return Row.of(
        Product.CATALOG,
        table.schema(),
        table.name(),
        SystemTables.NAMES.contains(table) ? "SYSTEM TABLE" : type);
  }

  private List<Row> columns(QueryContext context) {
    List<TableName> tables = contents.tables(context);
    contents.loadAhead(tables, context);
    return tables.stream().flatMap(table -> columns(table, context.afresh())).toList();
  }

  private Stream<Row> columns(TableName table, QueryContext context) {
    List<Field> columns;
    try {
      columns = contents.columns(table, context);
    } catch (InlayException e) {
      context.cancellation().check();
      // One unreadable table never hides the others. Using it says what is wrong.
      return Stream.empty();
    }
    return IntStream.range(0, columns.size()).mapToObj(i -> column(table, columns.get(i), i + 1L));
  }

  private static Row column(TableName table, Field column, long position) {
    DataType type = column.type();
    DecimalType exact = Types.isExactNumber(type) ? Types.asDecimal(type) : null;
    return Row.of(
        Product.CATALOG,
        table.schema(),
        table.name(),
        column.name(),
        position,
        null,
        "YES",
        type.toString(),
        null,
        exact == null ? null : (Object) (long) exact.precision(),
        exact == null ? null : (Object) 10L,
        exact == null ? null : (Object) (long) exact.scale(),
        type instanceof TimestampType timestamp ? (Object) (long) timestamp.precision() : null);
  }
}
