package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.period.Period;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.period.PeriodTable;
import dev.inlay.planner.dialect.relation.RecursiveTable;
import dev.inlay.planner.dialect.syntax.InspectionOperator;
import dev.inlay.planner.dialect.syntax.PathsOperator;
import dev.inlay.planner.rel.SourceTable;
import dev.inlay.planner.rel.StoredNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Finds what each mention of a table in a statement means. A table of the catalog is entered, with
 * its period, in a schema that belongs to the statement. A view becomes a subquery. A name given by
 * WITH hides both.
 */
final class TableResolver {

  /** A column that a statement does not read takes little memory. */
  private static final int COLUMNS_PER_PART = 4;

  /** A view is parsed at each mention, and one literal may be most of its text. */
  private static final int CHARACTERS_PER_PART = 64;

  private final CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
  private final List<SourceTable> tables = new ArrayList<>();

  /** Each mention of a view, outer ones first. */
  private final List<View> views = new ArrayList<>();

  /** The names of the views that are being expanded, innermost last. */
  private final List<String> openViews = new ArrayList<>();

  /** That of the statement, or of the innermost view. */
  private Catalog catalog;

  /** The names that WITH has given there, innermost last. */
  private List<String> namedQueries = new ArrayList<>();

  /** Those of them that have been used. */
  private final Set<String> mentioned = new HashSet<>();

  /** The parts of each named query, with those that it mentions in place. */
  private final Map<String, Long> sizes = new HashMap<>();

  private final Environment environment;
  private final Extent extent;
  private boolean readValues;
  private int namesMade;

  TableResolver(Catalog catalog, Environment environment, Extent extent) {
    this.catalog = catalog;
    this.environment = environment;
    this.extent = extent;
  }

  /**
   * Whether a value of this execution chose a table, as in {@code read_parquet(?)} or AS OF now().
   */
  boolean readValues() {
    return readValues;
  }

  CalciteSchema schema() {
    return schema;
  }

  List<SourceTable> tables() {
    return tables;
  }

  List<View> views() {
    return views;
  }

  /** Brings a query of WITH, which has {@code size} parts, into scope. */
  void define(String name, long size) {
    namedQueries.add(name);
    sizes.put(name, size);
  }

  int namedQueryCount() {
    return namedQueries.size();
  }

  /** Ends the scope of all but the outermost {@code count} named queries. */
  void keepNamedQueries(int count) {
    namedQueries.subList(count, namedQueries.size()).clear();
  }

  /** Rewrites the step of a recursive query with the query's own name in scope. */
  SqlNode withRecursive(String name, RecursiveTable table, Supplier<SqlNode> step) {
    schema.add(name, table);
    namedQueries.add(name);
    SqlNode rewritten = step.get();
    namedQueries.remove(name);
    return rewritten;
  }

  boolean isMentioned(String namedQuery) {
    return mentioned.contains(namedQuery);
  }

  SqlIdentifier read(PathsOperator paths, SqlIdentifier name, ForClauses clauses) {
    readValues |= paths.takesParameters();
    Supplier<Catalog.Entry> read =
        () -> catalog.read(paths.paths(environment.parameters()), paths.format(), paths.options());
    return enter(() -> Errors.placing(name.getParserPosition(), read), name, clauses);
  }

  SqlIdentifier inspect(InspectionOperator function, SqlIdentifier name, ForClauses clauses) {
    return enter(() -> inspection(function, name.getParserPosition()), name, clauses);
  }

  private Catalog.Entry inspection(InspectionOperator function, SqlParserPos position) {
    readValues |= function.paths().takesParameters();
    return Errors.placing(
        position,
        () ->
            catalog.inspect(
                function.getName(),
                function.paths().paths(environment.parameters()),
                function.table()));
  }

  /** What stands for a name in FROM. {@code rewrite} is given the query of a view. */
  SqlNode table(SqlIdentifier name, ForClauses clauses, UnaryOperator<SqlNode> rewrite) {
    SqlParserPos position = name.getParserPosition();
    String named = innermost(name, namedQueries);
    if (named != null) {
      if (!clauses.equals(ForClauses.NONE)) {
        throw clauses.refusal(name, clauses.version() == null ? "has none" : "is a query");
      }
      mentioned.add(named);
      extent.promise(sizes.getOrDefault(named, 0L));
      return new SqlIdentifier(named, position);
    }
    List<String> stored = name.names.stream().map(StoredNames::stored).toList();
    View view = catalog.view(stored);
    if (view != null) {
      if (!clauses.equals(ForClauses.NONE)) {
        throw clauses.refusal(new SqlIdentifier(view.name(), position), "is a view");
      }
      return expand(view, rewrite);
    }
    return enter(() -> find(name, stored), name, clauses);
  }

  /** The last of the names given by WITH that a table's name means, if any. */
  private static @Nullable String innermost(SqlIdentifier name, List<String> queries) {
    if (!name.isSimple()) {
      return null;
    }
    String wanted = StoredNames.stored(name.getSimple());
    for (int i = queries.size() - 1; i >= 0; i--) {
      if (StoredNames.stored(queries.get(i)).equalsIgnoreCase(wanted)) {
        return queries.get(i);
      }
    }
    return null;
  }

  private Catalog.Entry find(SqlIdentifier name, List<String> stored) {
    Catalog.Entry entry = catalog.find(stored);
    if (entry == null) {
      List<String> known = new ArrayList<>(catalog.names());
      namedQueries.forEach(query -> known.add(StoredNames.stored(query)));
      throw Errors.unknown(
          ErrorCode.UNKNOWN_TABLE,
          "table",
          String.join(".", name.names),
          known,
          name.getParserPosition());
    }
    return entry;
  }

  private SqlIdentifier enter(
      Supplier<Catalog.Entry> newest, SqlIdentifier name, ForClauses clauses) {
    Catalog.Entry entry = clauses.pick(name, newest, catalog, environment);
    AsOf version = clauses.version();
    readValues |= version != null && !version.isFixed(environment);
    Period written = clauses.period();
    Period period = written == null && entry.isDateLabelled() ? catalog.defaultPeriod() : written;
    extent.add(entry.table().source().columns().size() / COLUMNS_PER_PART);
    SourceTable source = entry.table().withHiddenColumns();
    Table table = period == null ? source : new PeriodTable(source, entry.dateKeys(), period);
    SqlIdentifier entered = newName(source.name(), name.getParserPosition());
    schema.add(entered.getSimple(), table);
    tables.add(entry.table());
    return entered;
  }

  private SqlNode expand(View view, UnaryOperator<SqlNode> rewrite) {
    int first = openViews.indexOf(view.name());
    if (first >= 0) {
      String circle = String.join(" -> ", openViews.subList(first, openViews.size()));
      throw new InlayException(
          ErrorCode.INVALID_QUERY, "A view refers to itself: " + circle + " -> " + view.name());
    }
    Catalog outerCatalog = catalog;
    List<String> outerQueries = namedQueries;
    extent.add(view.sql().length() / CHARACTERS_PER_PART);
    views.add(view);
    openViews.add(view.name());
    catalog = view.scope();
    namedQueries = new ArrayList<>();
    SqlNode query = rewrite.apply(view.parse().query());
    namedQueries = outerQueries;
    catalog = outerCatalog;
    openViews.remove(openViews.size() - 1);
    return query;
  }

  SqlIdentifier newName(String stem, SqlParserPos position) {
    return new SqlIdentifier(StoredNames.numbered(stem, namesMade++), position);
  }
}
