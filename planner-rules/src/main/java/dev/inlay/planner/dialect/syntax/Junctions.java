package dev.inlay.planner.dialect.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserUtil;

/**
 * Makes one call of a whole run of ORs, or of ANDs. Calcite would nest them a level for each, and
 * takes ten seconds over a thousand that hold LIKE or BETWEEN.
 */
final class Junctions {
  private Junctions() {}

  /** The tree of an expression, from its operands and operators in the order written. */
  static SqlNode toTree(List<Object> items) {
    return join(SqlStdOperatorTable.OR, items, Junctions::conjunction);
  }

  private static SqlNode conjunction(List<Object> items) {
    return join(SqlStdOperatorTable.AND, items, Chains::toTree);
  }

  private static SqlNode join(
      SqlOperator junction, List<Object> items, Function<List<Object>, SqlNode> operand) {
    List<SqlNode> operands = new ArrayList<>();
    int start = 0;
    int openBetweens = 0;
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof SqlParserUtil.ToTreeListItem item) {
        SqlKind kind = item.getOperator().getKind();
        if (kind == SqlKind.BETWEEN) {
          openBetweens++;
        } else if (kind == SqlKind.AND && openBetweens > 0) {
          openBetweens--;
        } else if (kind == junction.getKind()) {
          operands.add(operand.apply(items.subList(start, i)));
          start = i + 1;
        }
      }
    }
    operands.add(operand.apply(items.subList(start, items.size())));
    SqlNode first = operands.get(0);
    return operands.size() == 1
        ? first
        : new SqlBasicCall(junction, operands, first.getParserPosition());
  }
}
