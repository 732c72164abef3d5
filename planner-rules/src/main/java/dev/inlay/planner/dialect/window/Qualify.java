package dev.inlay.planner.dialect.window;

import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.window.WindowFunction;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Confined;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The QUALIFY clause, and DISTINCT ON, which is said as one: it keeps the rows that are number 1 of
 * their keys in the query's order.
 */
public final class Qualify {
  /** Holds the keys of DISTINCT ON, after the condition, until their names are resolved. */
  private static final Operation DISTINCT_ON = new Operation.Truth("DISTINCT ON");

  private Qualify() {}

  /** What the parser leaves as a SELECT's QUALIFY. */
  public static @Nullable SqlNode of(@Nullable SqlNode written, List<SqlNode> distinctKeys) {
    SqlNode condition =
        written == null
            ? null
            : Calls.of(written.getParserPosition(), new Operation.Truth("QUALIFY"), written);
    if (distinctKeys.isEmpty()) {
      return condition;
    }
    SqlParserPos position = distinctKeys.get(0).getParserPosition();
    List<SqlNode> operands = new ArrayList<>(distinctKeys);
    operands.add(
        0, condition != null ? condition : Calls.literal(position, 1L, SimpleType.BOOLEAN));
    return Calls.of(position, DISTINCT_ON, operands);
  }

  /**
   * The whole condition of a SELECT whose ORDER BY is resolved, given how names resolve in a
   * condition and in a key.
   */
  public static SqlNode resolve(
      SqlNode parsed,
      SqlSelect select,
      UnaryOperator<SqlNode> conditions,
      UnaryOperator<SqlNode> keys) {
    if (!DISTINCT_ON.equals(Calls.operation(parsed))) {
      return WindowPlacement.checked(conditions.apply(parsed));
    }
    SqlParserPos position = parsed.getParserPosition();
    if (select.getSelectList().stream().anyMatch(Qualify::holdsUnnest)) {
      throw Errors.unsupported("DISTINCT ON with UNNEST in the select list", position);
    }
    SqlNodeList order = select.getOrderList();
    List<SqlNode> operands = ((SqlCall) parsed).getOperandList();
    SqlNode condition = WindowPlacement.checked(conditions.apply(operands.get(0)));
    // The condition is a key too, so that a row which fails it takes no other's place.
    List<SqlNode> partition = new ArrayList<>(List.of(condition));
    operands
        .subList(1, operands.size())
        .forEach(key -> partition.add(WindowPlacement.checked(keys.apply(key))));
    SqlNode number =
        new WindowSpecification(position, null, partition, order == null ? List.of() : order, null)
            .call(position, WindowFunction.ROW_NUMBER.sqlName(), List.of(), Set.of());
    SqlNode first =
        Calls.function(position, "=", number, Calls.literal(position, 1L, SimpleType.BIGINT));
    return Calls.of(position, Operation.Form.AND, first, condition);
  }

  private static boolean holdsUnnest(@Nullable SqlNode node) {
    return node instanceof SqlCall call
        && !call.isA(SqlKind.QUERY)
        && (Calls.operation(call) == Confined.UNNEST
            || call.getOperandList().stream().anyMatch(Qualify::holdsUnnest));
  }
}
