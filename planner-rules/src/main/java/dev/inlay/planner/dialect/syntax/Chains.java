package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.Limit;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPrefixOperator;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.parser.SqlParserUtil.ToTreeListItem;

/**
 * Makes the tree of a long run of operators, such as a sum or a UNION, in one pass. Calcite would
 * search the whole run for each of them.
 */
final class Chains {
  private static final int SHORT = 32;

  private Chains() {}

  /** The tree of operands and operators in the order written. */
  static SqlNode toTree(List<Object> items) {
    // Calcite changes the list that it is given.
    if (items.size() <= SHORT) {
      return SqlParserUtil.toTree(new ArrayList<>(items));
    }
    List<Object> stack = new ArrayList<>();
    for (Object item : items) {
      if (item instanceof ToTreeListItem next && next.getOperator() instanceof SqlBinaryOperator) {
        reduce(stack, next.getOperator().getLeftPrec());
      }
      stack.add(item);
    }
    // What is left nests, as NOT NOT x does.
    Limit.SQL_DEPTH.check(
        stack.stream().filter(ToTreeListItem.class::isInstance).count(), "The statement");
    return SqlParserUtil.toTree(stack);
  }

  /** Applies the last operators, for as long as they bind more tightly than their neighbours. */
  private static void reduce(List<Object> stack, int nextPrecedence) {
    while (stack.size() >= 2
        && stack.get(stack.size() - 1) instanceof SqlNode right
        && stack.get(stack.size() - 2) instanceof ToTreeListItem item
        && isPlain(item.getOperator())
        && item.getOperator().getRightPrec() > nextPrecedence) {
      SqlOperator operator = item.getOperator();
      int start = stack.size() - 2;
      List<SqlNode> operands = List.of(right);
      if (operator instanceof SqlBinaryOperator) {
        start--;
        if (!(stack.get(start) instanceof SqlNode left)
            || (start > 0
                && stack.get(start - 1) instanceof ToTreeListItem before
                && before.getOperator().getRightPrec() > operator.getLeftPrec())) {
          return;
        }
        operands = List.of(left, right);
      }
      stack.subList(start, stack.size()).clear();
      stack.add(operator.createCall(item.getPos(), operands));
    }
  }

  /** Comparisons are left to Calcite, because BETWEEN and LIKE have rules of their own for them. */
  private static boolean isPlain(SqlOperator operator) {
    return operator instanceof SqlSetOperator
        || ((operator instanceof SqlBinaryOperator || operator instanceof SqlPrefixOperator)
            && operator.getRightPrec() >= InfixOperator.CONCAT.getLeftPrec());
  }
}
