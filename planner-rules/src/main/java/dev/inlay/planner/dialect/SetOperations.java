package dev.inlay.planner.dialect;

import dev.inlay.engine.type.SimpleType;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;

/** What the text of a UNION, INTERSECT or EXCEPT says. */
final class SetOperations {
  private SetOperations() {}

  /** The operands. A whole run of one kind of UNION is one operation, however long it is. */
  static List<SqlNode> operands(SqlCall call) {
    Deque<SqlNode> operands = new ArrayDeque<>(call.getOperandList());
    while (call.getKind() == SqlKind.UNION
        && operands.getFirst() instanceof SqlCall first
        && first.getOperator().equals(call.getOperator())) {
      operands.removeFirst();
      operands.addFirst(first.operand(1));
      operands.addFirst(first.operand(0));
    }
    return List.copyOf(operands);
  }

  /** A key of the whole's ORDER BY. One that repeats an item of the first SELECT is its ordinal. */
  static SqlNode orderKey(SqlNode key, SqlNode query) {
    if (key instanceof SqlCall call && ExpressionRewriter.isDirection(call)) {
      return ExpressionRewriter.copy(call, List.of(orderKey(call.operand(0), query)));
    }
    SqlNode first = query;
    while (first.isA(SqlKind.SET_QUERY)) {
      first = ((SqlCall) first).operand(0);
    }
    if (!(first instanceof SqlSelect select) || Calls.operation(key) instanceof Operation.Literal) {
      return key;
    }
    SqlNode ordinal = null;
    for (int i = 0; i < select.getSelectList().size(); i++) {
      SqlNode item = select.getSelectList().get(i);
      if (isStar(item) || isNamed(item, key)) {
        return key;
      }
      if (ordinal == null && SqlUtil.stripAs(item).equalsDeep(key, Litmus.IGNORE)) {
        ordinal = Calls.literal(key.getParserPosition(), i + 1L, SimpleType.INTEGER);
      }
    }
    return ordinal == null ? key : ordinal;
  }

  private static boolean isStar(SqlNode item) {
    return item instanceof SqlStarExclude
        || item instanceof SqlStarReplace
        || (item instanceof SqlIdentifier name && name.isStar());
  }

  private static boolean isNamed(SqlNode item, SqlNode key) {
    return key instanceof SqlIdentifier name
        && name.isSimple()
        && name.getSimple().equalsIgnoreCase(SqlValidatorUtil.alias(item));
  }
}
