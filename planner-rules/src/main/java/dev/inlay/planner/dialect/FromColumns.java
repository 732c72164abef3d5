package dev.inlay.planner.dialect;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.rel.StoredNames;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM clause offers, found in any case, though an exact spelling wins. */
final class FromColumns {
  private final List<Column> columns = new ArrayList<>();

  /** Those that a name without a table can mean: USING makes two columns one. */
  private final List<Column> unqualified = new ArrayList<>();

  /**
   * A column, under internal names.
   *
   * @param fullName of the catalog's table with its schema; null for a view or a subquery
   * @param fallback what the column stands for where it is NULL, after USING in a FULL join
   */
  record Column(String alias, @Nullable String fullName, String name, @Nullable Column fallback) {

    /** The one spelling under which Calcite is shown the column. */
    SqlNode expression(SqlParserPos position) {
      SqlNode identifier = new SqlIdentifier(List.of(alias, name), position);
      return fallback == null
          ? identifier
          : Calls.function(position, "coalesce", identifier, fallback.expression(position));
    }

    Column orElse(Column other) {
      return new Column(alias, fullName, name, fallback == null ? other : fallback.orElse(other));
    }

    boolean isUnder(List<String> qualifier) {
      if (qualifier.size() <= 1) {
        return qualifier.isEmpty() || qualifier.get(0).equalsIgnoreCase(alias);
      }
      if (fullName == null) {
        return qualifier.get(qualifier.size() - 1).equalsIgnoreCase(alias);
      }
      String spelled = String.join(".", qualifier);
      return spelled.equalsIgnoreCase(fullName) || spelled.equalsIgnoreCase("main." + fullName);
    }
  }

  /** A column, and the names after it, which are fields. */
  record Match(Column column, List<String> fields) {}

  FromColumns(List<SqlValidatorNamespace> items) {
    for (SqlValidatorNamespace item : items) {
      String alias =
          requireNonNull(SqlValidatorUtil.alias(requireNonNull(item.getEnclosingNode())));
      SqlValidatorTable table = item.getTable();
      String fullName = table == null ? null : StoredNames.stored(table.getQualifiedName().get(0));
      for (RelDataTypeField field : item.getRowType().getFieldList()) {
        columns.add(new Column(alias, fullName, field.getName(), null));
      }
    }
    unqualified.addAll(columns);
  }

  /** Makes two columns one, in the place of the left. A qualifier still tells them apart. */
  void merge(Column left, Column right, Column merged) {
    unqualified.remove(right);
    unqualified.set(unqualified.indexOf(left), merged);
  }

  /**
   * In {@code a.b}, {@code a} is a table if that has a column {@code b}, and otherwise a column.
   */
  @Nullable Match find(SqlIdentifier identifier) {
    List<String> names = identifier.names;
    for (int at = names.size() - 1; at >= 0; at--) {
      List<Column> found =
          StoredNames.matching(names.get(at), under(names.subList(0, at)), Column::name);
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
    under(names.subList(0, at)).forEach(column -> known.add(StoredNames.stored(column.name())));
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

  private List<Column> under(List<String> qualifier) {
    return qualifier.isEmpty()
        ? unqualified
        : columns.stream().filter(column -> column.isUnder(qualifier)).toList();
  }
}
