package dev.inlay.planner.dialect.operator;

import dev.inlay.engine.error.Limit;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A call that knows how large it would be if written out. An alias or BETWEEN uses one node twice,
 * so nesting them doubles that size, and with it the time of every walk through the tree.
 */
public final class SizedCall extends SqlBasicCall {
  private final long size;

  public SizedCall(
      SqlOperator operator,
      List<SqlNode> operands,
      SqlParserPos position,
      @Nullable SqlLiteral quantifier) {
    super(operator, operands, position, quantifier);
    long parts = 1;
    for (SqlNode operand : operands) {
      parts += sizeOf(operand);
    }
    if (parts > Limit.PLAN_SIZE.most()) {
      throw Errors.past(Limit.PLAN_SIZE, "An expression", position);
    }
    this.size = parts;
  }

  public static long sizeOf(SqlNode node) {
    return node instanceof SizedCall call ? call.size : 1;
  }
}
