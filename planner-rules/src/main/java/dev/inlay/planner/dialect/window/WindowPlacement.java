package dev.inlay.planner.dialect.window;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Over;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Refuses window functions where there are no rows yet for them to see. */
public final class WindowPlacement {
  private WindowPlacement() {}

  /** Checks a SELECT whose aliases are resolved. */
  public static void check(SqlSelect select) {
    check(select.getWhere(), "WHERE");
    check(select.getGroup(), "GROUP BY");
    check(select.getHaving(), "HAVING");
    check(select.getSelectList(), null);
    check(select.getOrderList(), null);
  }

  /** Checks an expression in a place that allows windows, and returns it. */
  static SqlNode checked(SqlNode expression) {
    check(expression, null);
    return expression;
  }

  private static void check(@Nullable SqlNode node, @Nullable String forbiddenIn) {
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> check(item, forbiddenIn));
    } else if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
      boolean isWindow = Calls.operation(call) instanceof Over;
      if (isWindow && forbiddenIn != null) {
        throw Errors.at(
            ErrorCode.INVALID_QUERY,
            "A window function cannot be used in " + forbiddenIn,
            call.getParserPosition());
      }

      boolean isAggregate = call.getOperator().isAggregator() || call.getKind() == SqlKind.FILTER;
      String within =
          isWindow ? "another window function" : isAggregate ? "an aggregate" : forbiddenIn;
      for (SqlNode operand : call.getOperandList()) {
        check(operand, within);
      }
    }
  }
}
