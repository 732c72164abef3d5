package dev.inlay.planner.dialect.operator;

import java.util.EnumMap;
import java.util.Map;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * The operations that a plan states with Calcite's own operators, so that rules know their kind.
 */
public final class StandardOperators {
  private static final Map<Operation, SqlOperator> OPERATORS =
      Map.ofEntries(
          Map.entry(Operation.Form.AND, SqlStdOperatorTable.AND),
          Map.entry(Operation.Form.OR, SqlStdOperatorTable.OR),
          function("not", SqlStdOperatorTable.NOT),
          function("=", SqlStdOperatorTable.EQUALS),
          function("<>", SqlStdOperatorTable.NOT_EQUALS),
          function("<", SqlStdOperatorTable.LESS_THAN),
          function("<=", SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
          function(">", SqlStdOperatorTable.GREATER_THAN),
          function(">=", SqlStdOperatorTable.GREATER_THAN_OR_EQUAL),
          function("is_distinct_from", SqlStdOperatorTable.IS_DISTINCT_FROM),
          function("is_null", SqlStdOperatorTable.IS_NULL),
          function("is_not_null", SqlStdOperatorTable.IS_NOT_NULL),
          function("is_true", SqlStdOperatorTable.IS_TRUE));

  private static final Map<SqlKind, Operation> OPERATIONS = new EnumMap<>(SqlKind.class);

  static {
    OPERATORS.forEach((operation, operator) -> OPERATIONS.put(operator.getKind(), operation));
  }

  private StandardOperators() {}

  public static @Nullable SqlOperator operatorFor(Operation operation) {
    return OPERATORS.get(operation);
  }

  /** What an operator means, whether it is Inlay's or one of these. */
  public static @Nullable Operation operationOf(SqlOperator operator) {
    return operator instanceof ScalarOperator own
        ? own.operation()
        : OPERATIONS.get(operator.getKind());
  }

  private static Map.Entry<Operation, SqlOperator> function(String name, SqlOperator operator) {
    return Map.entry(new Operation.Function(name), operator);
  }
}
