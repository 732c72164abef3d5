package dev.inlay.planner.dialect;

import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.SizedCall;
import dev.inlay.planner.rel.Rexes;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A subquery in an expression, until its names are resolved. Its operands are the values that it
 * tests, if any, and then the query.
 */
final class SubqueryOperator extends SqlSpecialOperator {
  /** SCALAR_QUERY, EXISTS, or the comparison that must hold for some row. */
  private final SqlKind question;

  private SubqueryOperator(SqlKind question) {
    super("subquery", SqlKind.OTHER_FUNCTION);
    this.question = question;
  }

  SqlKind question() {
    return question;
  }

  @Override
  public boolean argumentMustBeScalar(int ordinal) {
    return false;
  }

  static boolean isQuery(SqlNode node) {
    return node.isA(SqlKind.QUERY);
  }

  /** The rewritten form of an expression that is a subquery or tests one, and otherwise null. */
  static @Nullable SqlNode rewrite(SqlCall call) {
    SqlParserPos position = call.getParserPosition();
    if (isQuery(call)) {
      return of(SqlKind.SCALAR_QUERY, List.of(), call, position);
    }
    SqlKind kind = call.getKind();
    if (kind == SqlKind.EXISTS) {
      return of(kind, List.of(), call.operand(0), position);
    }
    boolean quantified = call.getOperator() instanceof SqlQuantifyOperator;
    if (!quantified && kind != SqlKind.IN && kind != SqlKind.NOT_IN) {
      return null;
    }
    SqlNode query = call.operand(1);
    if (!isQuery(query)) {
      return null;
    }
    SqlKind comparison = kind == SqlKind.NOT_IN ? SqlKind.NOT_EQUALS : SqlKind.EQUALS;
    if (call.getOperator() instanceof SqlQuantifyOperator quantifier) {
      comparison = quantifier.comparisonKind;
    }
    // A comparison holds for all rows if its opposite holds for none.
    boolean all = kind == SqlKind.ALL || kind == SqlKind.NOT_IN;
    SqlKind question = all ? comparison.negateNullSafe() : comparison;
    SqlNode value = call.operand(0);
    List<SqlNode> tested =
        value.getKind() == SqlKind.ROW && question == SqlKind.EQUALS
            ? ((SqlCall) value).getOperandList()
            : List.of(value);
    SqlNode some = of(question, ExpressionRewriter.rewriteAll(tested), query, position);
    return all ? Calls.function(position, "not", some) : some;
  }

  private static SqlNode of(
      SqlKind question, List<SqlNode> tested, SqlNode query, SqlParserPos position) {
    return new SizedCall(
        new SubqueryOperator(question), Rexes.concat(tested, List.of(query)), position, null);
  }
}
