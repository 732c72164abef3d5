package dev.inlay.jdbc.metadata;

import dev.inlay.adapter.session.Session;
import dev.inlay.adapter.sys.ListedFunction;
import dev.inlay.adapter.sys.SystemTables;
import dev.inlay.engine.runtime.Product;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Field;
import dev.inlay.jdbc.support.SqlErrors;
import dev.inlay.lake.catalog.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a session's schemas, tables and columns. All are in one catalog. */
public final class InlayDatabaseMetaData extends AbsentObjects {
  private static final String SYSTEM_TABLE = "SYSTEM TABLE";
  private static final String TABLE = "TABLE";
  private static final String VIEW = "VIEW";
  private static final Comparator<String> TEXT_ORDER = Comparator.comparing(Bytes::utf8);

  private final Connection connection;
  private final BooleanSupplier closed;
  private final String url;
  private final Session session;
  private final Consumer<String> warnings;

  public InlayDatabaseMetaData(
      Connection connection,
      BooleanSupplier closed,
      String url,
      Session session,
      Consumer<String> warnings) {
    this.connection = connection;
    this.closed = closed;
    this.url = url;
    this.session = session;
    this.warnings = warnings;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public boolean isReadOnly() {
    return !session.mayWrite();
  }

  @Override
  public String getURL() {
    return url;
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return list(Listing.CATALOGS, null, () -> Stream.of(Map.of("TABLE_CAT", Product.CATALOG)));
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern)
      throws SQLException {
    return list(
        Listing.SCHEMAS,
        catalog,
        () ->
            session.schemas().stream()
                .filter(NamePattern.of(schemaPattern))
                .sorted(TEXT_ORDER)
                .map(
                    schema ->
                        Map.<String, Object>of(
                            "TABLE_SCHEM", schema, "TABLE_CATALOG", Product.CATALOG)));
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return list(
        Listing.TABLE_TYPES,
        null,
        () -> Stream.of(SYSTEM_TABLE, TABLE, VIEW).map(type -> Map.of("TABLE_TYPE", type)));
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      String @Nullable [] types)
      throws SQLException {
    return list(
        Listing.TABLES,
        catalog,
        () ->
            tables(schemaPattern, tablePattern)
                .filter(
                    table ->
                        types == null
                            || Arrays.stream(types).anyMatch(typeOf(table)::equalsIgnoreCase))
                .sorted(Comparator.comparing(this::typeOf))
                .map(table -> within(table, Map.of("TABLE_TYPE", typeOf(table)))));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      @Nullable String columnPattern)
      throws SQLException {
    return list(
        Listing.COLUMNS,
        catalog,
        () -> columns(tables(schemaPattern, tablePattern), session::columns, columnPattern));
  }

  /** A table's hidden columns, such as {@code _file}. */
  @Override
  public ResultSet getPseudoColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      @Nullable String columnPattern)
      throws SQLException {
    return list(
        Listing.PSEUDO_COLUMNS,
        catalog,
        () -> columns(tables(schemaPattern, tablePattern), session::hiddenColumns, columnPattern));
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return list(Listing.TYPES, null, () -> TypeRows.all().stream());
  }

  /** Functions belong to no schema. */
  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern)
      throws SQLException {
    if (!NamePattern.of(schemaPattern).test("")) {
      return none(Listing.FUNCTIONS);
    }
    Predicate<String> wanted = NamePattern.of(namePattern);
    return list(
        Listing.FUNCTIONS,
        catalog,
        () ->
            ListedFunction.all().stream()
                .filter(function -> wanted.test(function.name()))
                .map(InlayDatabaseMetaData::describe));
  }

  /** The names are exact but for case, and null stands for any. No index is unique. */
  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    Predicate<TableName> wanted =
        name ->
            (schema == null || schema.equalsIgnoreCase(name.schema()))
                && (table == null || table.equalsIgnoreCase(name.name()));
    return unique
        ? none(Listing.INDEXES)
        : list(
            Listing.INDEXES, catalog, () -> session.tables(wanted).stream().flatMap(this::indexes));
  }

  private Stream<Map<String, Object>> indexes(TableName table) {
    return session.indexes(table).stream()
        .filter(index -> !index.column().isEmpty())
        .map(
            index ->
                within(
                    table,
                    Map.of(
                        "NON_UNIQUE",
                        true,
                        "INDEX_NAME",
                        table.name() + "_" + String.join(".", index.column()) + "_idx",
                        "TYPE",
                        tableIndexOther,
                        "ORDINAL_POSITION",
                        1,
                        "COLUMN_NAME",
                        String.join(".", index.column()),
                        "ASC_OR_DESC",
                        "A")));
  }

  @Override
  ResultSet none(Listing listing) throws SQLException {
    return list(listing, null, Stream::empty);
  }

  private ResultSet list(
      Listing listing, @Nullable String catalog, Supplier<Stream<Map<String, Object>>> rows)
      throws SQLException {
    if (closed.getAsBoolean()) {
      throw SqlErrors.connectionClosed();
    }
    // Some tools pass "%", though JDBC takes no pattern there, and some pass "" to mean any.
    boolean ours = "".equals(catalog) || NamePattern.of(catalog).test(Product.CATALOG);
    return listing.of(ours ? SqlErrors.call(() -> rows.get().toList()) : List.of(), closed);
  }

  private Stream<TableName> tables(@Nullable String schemaPattern, @Nullable String tablePattern) {
    Predicate<String> schema = NamePattern.of(schemaPattern);
    Predicate<String> name = NamePattern.of(tablePattern);
    return session.tables(table -> schema.test(table.schema()) && name.test(table.name())).stream()
        .sorted(
            Comparator.comparing(TableName::schema, TEXT_ORDER)
                .thenComparing(TableName::name, TEXT_ORDER));
  }

  private Stream<Map<String, Object>> columns(
      Stream<TableName> tables, Function<TableName, List<Field>> finder, @Nullable String pattern) {
    Predicate<String> wanted = NamePattern.of(pattern);
    List<TableName> all = tables.toList();
    session.loadAhead(all);
    return all.stream().flatMap(table -> columns(table, finder, wanted));
  }

  /** A table that cannot be read has no columns, and leaves a warning on the connection. */
  private Stream<Map<String, Object>> columns(
      TableName table, Function<TableName, List<Field>> finder, Predicate<String> wanted) {
    List<Field> columns;
    try {
      columns = finder.apply(table);
    } catch (RuntimeException e) {
      warnings.accept(
          "Cannot list the columns of "
              + table.schema()
              + "."
              + table.name()
              + ": "
              + SqlErrors.translate(e).getMessage());
      return Stream.empty();
    }
    return IntStream.range(0, columns.size())
        .filter(i -> wanted.test(columns.get(i).name()))
        .mapToObj(i -> within(table, TypeRows.describeColumn(columns.get(i), i + 1)));
  }

  private static Map<String, Object> within(TableName table, Map<String, Object> details) {
    Map<String, Object> row = new HashMap<>(details);
    row.put("TABLE_CAT", Product.CATALOG);
    row.put("TABLE_SCHEM", table.schema());
    row.put("TABLE_NAME", table.name());
    return row;
  }

  private static Map<String, Object> describe(ListedFunction function) {
    return Map.of(
        "FUNCTION_NAME", function.name(),
        "SPECIFIC_NAME", function.name(),
        "REMARKS", function.remarks(),
        "FUNCTION_TYPE", function.givesRows() ? functionReturnsTable : functionNoTable);
  }

  private String typeOf(TableName table) {
    if (session.isView(table)) {
      return VIEW;
    }
    return SystemTables.NAMES.contains(table) ? SYSTEM_TABLE : TABLE;
  }
}
