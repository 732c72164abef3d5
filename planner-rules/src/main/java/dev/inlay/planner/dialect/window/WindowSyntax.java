package dev.inlay.planner.dialect.window;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.rel.StoredNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Links the windows of one statement to their definitions as it is parsed. A name is used before
 * its WINDOW clause, or in an ORDER BY that is parsed apart from the SELECT, so each use waits.
 */
public final class WindowSyntax {
  private static final Comparator<SqlParserPos> TEXT_ORDER =
      Comparator.comparingInt(SqlParserPos::getLineNum)
          .thenComparingInt(SqlParserPos::getColumnNum);

  private final List<OverOperator> waiting = new ArrayList<>();
  private final IdentityHashMap<SqlNode, List<Definition>> definitions = new IdentityHashMap<>();

  /** An entry of a WINDOW clause. */
  public record Definition(SqlIdentifier name, WindowSpecification window) {}

  public SqlCall over(SqlParserPos position, SqlCall function, WindowSpecification window) {
    OverOperator operator = new OverOperator(window);
    waiting.add(operator);
    return operator.createCall(position, function);
  }

  /** Ends a SELECT that has these definitions, each of which may build on an earlier one. */
  public void define(SqlSelect select, List<Definition> written) {
    List<Definition> linked = new ArrayList<>();
    for (Definition definition : written) {
      SqlIdentifier name = definition.name();
      if (find(name, linked) != null) {
        throw Errors.at(
            ErrorCode.INVALID_QUERY,
            "The window '" + name + "' is defined twice",
            name.getParserPosition());
      }
      linked.add(new Definition(name, link(definition.window(), linked)));
    }
    definitions.put(select, linked);
    linkSince(select, select);
  }

  /** Links the uses that were parsed since the start of a query or of its ORDER BY. */
  public void linkSince(SqlNode start, SqlNode query) {
    SqlNode select = query instanceof SqlWith with ? with.body : query;
    List<Definition> known = definitions.getOrDefault(select, List.of());
    while (!waiting.isEmpty()
        && TEXT_ORDER.compare(
                start.getParserPosition(), waiting.get(waiting.size() - 1).window().position())
            < 0) {
      OverOperator use = waiting.remove(waiting.size() - 1);
      use.setWindow(link(use.window(), known));
    }
  }

  private static WindowSpecification link(WindowSpecification window, List<Definition> known) {
    SqlIdentifier base = window.base();
    if (base == null) {
      return window;
    }
    Definition definition = find(base, known);
    if (definition == null) {
      throw Errors.unknown(
          ErrorCode.INVALID_QUERY,
          "window",
          base.getSimple(),
          known.stream().map(other -> other.name().getSimple()).toList(),
          base.getParserPosition());
    }
    return window.extending(definition.window());
  }

  private static @Nullable Definition find(SqlIdentifier name, List<Definition> known) {
    List<Definition> found =
        StoredNames.matching(name.getSimple(), known, definition -> definition.name().getSimple());
    return found.isEmpty() ? null : found.get(0);
  }
}
