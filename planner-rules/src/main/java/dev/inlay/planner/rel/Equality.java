package dev.inlay.planner.rel;

import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** A condition that a hash table can test: {@code =} or IS NOT DISTINCT FROM. */
public record Equality(RexNode left, RexNode right, boolean nullsMatch) {
  /** Null if the condition is anything else. */
  public static @Nullable Equality of(RexNode condition) {
    boolean negated = condition.getKind() == SqlKind.NOT;
    RexNode test = negated ? ((RexCall) condition).getOperands().get(0) : condition;
    if (test.getKind() != (negated ? SqlKind.IS_DISTINCT_FROM : SqlKind.EQUALS)) {
      return null;
    }
    List<RexNode> operands = ((RexCall) test).getOperands();
    return new Equality(operands.get(0), operands.get(1), negated);
  }

  /**
   * The condition as a key of a join, if each operand reads one input and the two differ. {@code
   * leftWidth} is where the right input's columns start.
   */
  public static @Nullable Equality keyOf(RexNode condition, int leftWidth) {
    Equality equality = of(condition);
    if (equality == null || !RexUtil.isDeterministic(condition)) {
      return null;
    }
    Side first = Side.of(equality.left, leftWidth);
    Side second = Side.of(equality.right, leftWidth);
    if (first == Side.LEFT && second == Side.RIGHT) {
      return equality;
    }
    return first == Side.RIGHT && second == Side.LEFT ? equality.swapped() : null;
  }

  public Equality swapped() {
    return new Equality(right, left, nullsMatch);
  }

  public RexNode toCondition() {
    return nullsMatch
        ? Rexes.test(
            SqlStdOperatorTable.NOT, Rexes.test(SqlStdOperatorTable.IS_DISTINCT_FROM, left, right))
        : Rexes.test(SqlStdOperatorTable.EQUALS, left, right);
  }
}
