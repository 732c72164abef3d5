package dev.inlay.planner.dialect;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Product;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.relation.TableFunction;
import dev.inlay.planner.rel.StoredNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM clause offers, found in any case, though an exact spelling wins. */
final class FromColumns {
  /** The alias of a query that the user did not put in FROM, whose columns keep their labels. */
  static final String WRAPPER = "";

  /** An index by name costs about as much as this many searches. */
  private static final int SEARCHES_WORTH_AN_INDEX = 32;

  private final List<Column> columns = new ArrayList<>();
  private @Nullable Index index;
  private int searches;

  /** Those that a name without a table can mean: USING makes two columns one. */
  private final List<Column> unqualified = new ArrayList<>();

  /**
   * A column, under internal names.
   *
   * @param fullName of the catalog's table with its schema; null for a view or a subquery
   * @param label what the query and the result call it
   * @param fallback what the column stands for where it is NULL, after USING in a FULL join
   */
  record Column(
      String alias,
      @Nullable String fullName,
      String name,
      String label,
      @Nullable Column fallback) {

    /** The one spelling under which Calcite is shown the column. */
    SqlNode expression(SqlParserPos position) {
      SqlNode identifier = new SqlIdentifier(List.of(alias, name), position);
      return fallback == null
          ? identifier
          : Calls.function(position, "coalesce", identifier, fallback.expression(position));
    }

    Column orElse(Column other) {
      return new Column(
          alias, fullName, name, label, fallback == null ? other : fallback.orElse(other));
    }

    boolean isUnder(List<String> qualifier) {
      if (qualifier.size() <= 1) {
        return qualifier.isEmpty() || qualifier.get(0).equalsIgnoreCase(alias);
      }
      if (fullName == null) {
        return qualifier.get(qualifier.size() - 1).equalsIgnoreCase(alias);
      }
      String spelled = String.join(".", qualifier);
      return spelled.equalsIgnoreCase(fullName)
          || spelled.equalsIgnoreCase("main." + fullName)
          || (qualifier.get(0).equalsIgnoreCase(Product.CATALOG)
              && isUnder(qualifier.subList(1, qualifier.size())));
    }
  }

  /** The two lists of columns, by label and by name, in any case. */
  private record Index(Map<String, List<Column>> columns, Map<String, List<Column>> unqualified) {}

  /** A column, and the names after it, which are fields. */
  record Match(Column column, List<String> fields) {}

  FromColumns(List<SqlValidatorNamespace> items) {
    for (SqlValidatorNamespace item : items) {
      String alias =
          requireNonNull(SqlValidatorUtil.alias(requireNonNull(item.getEnclosingNode())));
      SqlValidatorTable table = item.getTable();
      String fullName = table == null ? null : StoredNames.stored(table.getQualifiedName().get(0));
      List<String> names = item.getRowType().getFieldNames();
      List<String> labels = labels(item, alias);
      for (int i = 0; i < names.size(); i++) {
        columns.add(new Column(alias, fullName, names.get(i), labels.get(i), null));
      }
    }
    unqualified.addAll(columns);
  }

  /**
   * A function's one column is called as the item is. A subquery's second {@code a} is {@code a_1}.
   */
  private static List<String> labels(SqlValidatorNamespace item, String alias) {
    List<String> labels = new ArrayList<>(item.getRowType().getFieldNames());
    labels.replaceAll(StoredNames::stored);
    if (item.getNode() instanceof SqlCall call
        && call.getOperator() instanceof TableFunction function
        && Collections.frequency(labels, function.getName()) == 1) {
      labels.set(0, StoredNames.stored(alias));
    } else if (item.getTable() == null && !StoredNames.stored(alias).equals(WRAPPER)) {
      Set<String> seen = new HashSet<>();
      for (int i = 0; i < labels.size(); i++) {
        String label = labels.get(i);
        for (int suffix = 1; !seen.add(labels.get(i)); suffix++) {
          labels.set(i, label + "_" + suffix);
        }
      }
    }
    return labels;
  }

  /** Takes away the columns of the right side of a SEMI or ANTI join. */
  void hide(FromColumns others) {
    Set<String> aliases = others.columns.stream().map(Column::alias).collect(Collectors.toSet());
    index = null;
    columns.removeIf(column -> aliases.contains(column.alias()));
    unqualified.removeIf(column -> aliases.contains(column.alias()));
  }

  /** Makes two columns one, in the place of the left. A qualifier still tells them apart. */
  void merge(Column left, Column right, Column merged) {
    index = null;
    unqualified.remove(right);
    unqualified.set(unqualified.indexOf(left), merged);
  }

  /**
   * In {@code a.b}, {@code a} is a table if that has a column {@code b}, and otherwise a column.
   */
  @Nullable Match find(SqlIdentifier identifier) {
    List<String> names = identifier.names;
    for (int at = names.size() - 1; at >= 0; at--) {
      List<Column> candidates = candidates(names.subList(0, at), names.get(at));
      List<Column> found = StoredNames.matching(names.get(at), candidates, Column::label);
      if (found.isEmpty()) {
        found = StoredNames.matching(names.get(at), candidates, Column::name);
      }
      if (found.size() > 1) {
        throw ambiguous(names.get(at), identifier.getParserPosition());
      }
      if (!found.isEmpty()) {
        return new Match(found.get(0), names.subList(at + 1, names.size()));
      }
    }
    return null;
  }

  boolean isTable(SqlIdentifier name) {
    return !under(name.names).isEmpty();
  }

  /** The columns that {@code *} or {@code t.*} stands for. */
  List<Column> expand(SqlIdentifier star) {
    List<String> qualifier = star.names.subList(0, star.names.size() - 1);
    List<Column> found =
        under(qualifier).stream().filter(column -> !StoredNames.isHidden(column.name())).toList();
    if (found.isEmpty()) {
      throw qualifier.isEmpty()
          ? Errors.at(
              ErrorCode.INVALID_QUERY,
              "SELECT * has no columns to select",
              star.getParserPosition())
          : unknownTable(qualifier, star.getParserPosition());
    }
    return found;
  }

  /** The error for a name that was not found. {@code aliases} would have been accepted too. */
  InlayException unknown(SqlIdentifier identifier, List<String> aliases) {
    List<String> names = identifier.names;
    int at = names.size() - 1;
    while (at > 0 && under(names.subList(0, at)).isEmpty()) {
      at--;
    }
    List<String> known = new ArrayList<>();
    under(names.subList(0, at)).forEach(column -> known.add(column.label()));
    known.addAll(aliases);
    boolean qualifies = at < names.size() - 1;
    if (qualifies) {
      columns.forEach(column -> known.add(StoredNames.stored(column.alias())));
    }
    return Errors.unknown(
        ErrorCode.UNKNOWN_COLUMN,
        qualifies ? "table or column" : "column",
        StoredNames.stored(names.get(at)),
        known,
        identifier.getParserPosition());
  }

  static InlayException ambiguous(String name, SqlParserPos position) {
    return Errors.at(
        ErrorCode.INVALID_QUERY,
        "The name '" + StoredNames.stored(name) + "' is ambiguous",
        position);
  }

  private InlayException unknownTable(List<String> name, SqlParserPos position) {
    List<String> known =
        columns.stream().map(column -> StoredNames.stored(column.alias())).toList();
    return Errors.unknown(
        ErrorCode.UNKNOWN_TABLE, "table", String.join(".", name), known, position);
  }

  /** The columns under a qualifier, or at least those of them that a name may mean. */
  private List<Column> candidates(List<String> qualifier, String name) {
    if (++searches <= SEARCHES_WORTH_AN_INDEX) {
      return under(qualifier);
    }
    if (index == null) {
      index = new Index(byName(columns), byName(unqualified));
    }
    return (qualifier.isEmpty() ? index.unqualified() : index.columns())
        .getOrDefault(StoredNames.stored(name), List.of()).stream()
            .filter(column -> column.isUnder(qualifier))
            .toList();
  }

  private static Map<String, List<Column>> byName(List<Column> columns) {
    Map<String, List<Column>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Column column : columns) {
      String label = StoredNames.stored(column.label());
      String name = StoredNames.stored(column.name());
      for (String key : label.equalsIgnoreCase(name) ? List.of(label) : List.of(label, name)) {
        byName.computeIfAbsent(key, absent -> new ArrayList<>()).add(column);
      }
    }
    return byName;
  }

  private List<Column> under(List<String> qualifier) {
    return qualifier.isEmpty()
        ? unqualified
        : columns.stream().filter(column -> column.isUnder(qualifier)).toList();
  }
}
