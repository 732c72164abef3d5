package dev.inlay.planner.dialect.operator;

import dev.inlay.engine.aggregate.AggregateFamily;
import dev.inlay.engine.aggregate.builtin.Aggregates;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Makes and recognises the calls of Inlay's operators in a syntax tree. */
public final class Calls {
  private Calls() {}

  public static SqlCall of(SqlParserPos position, Operation operation, SqlNode... operands) {
    return of(position, operation, List.of(operands));
  }

  public static SqlCall of(SqlParserPos position, Operation operation, List<SqlNode> operands) {
    return new SizedCall(new ScalarOperator(operation), operands, position, null);
  }

  public static SqlCall function(SqlParserPos position, String name, SqlNode... operands) {
    return of(position, new Operation.Function(name.toLowerCase(Locale.ROOT)), operands);
  }

  public static SqlCall literal(SqlParserPos position, @Nullable Object value, DataType type) {
    return of(position, new Operation.Literal(new Constant(value, type)));
  }

  public static SqlCall text(SqlParserPos position, String text) {
    return literal(position, Bytes.utf8(text), SimpleType.VARCHAR);
  }

  public static SqlCall cast(SqlParserPos position, SqlNode value, DataType type) {
    return of(position, new Operation.Cast(type, false), value);
  }

  /** A call as the user wrote it, of an aggregate or else of a scalar function. */
  public static SqlCall named(
      SqlParserPos position,
      String spelling,
      @Nullable SqlLiteral quantifier,
      List<SqlNode> operands) {
    String name = spelling.toLowerCase(Locale.ROOT);
    boolean distinct = quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
    if (name.equals("grouping") || name.equals("grouping_id")) {
      return of(position, Confined.GROUPING, operands);
    }
    AggregateFamily family = Aggregates.family(name);
    if (family == null) {
      if (distinct) {
        throw Errors.at(
            ErrorCode.INVALID_QUERY, "DISTINCT needs an aggregate, not " + spelling, position);
      }
      return of(position, new Operation.Function(name), operands);
    }
    boolean countsRows =
        name.equals("count")
            && !distinct
            && operands.size() == 1
            && operation(operands.get(0)) instanceof Operation.Literal literal
            && literal.constant().value() != null;
    return new SqlBasicCall(
        new AggregateOperator(name),
        countsRows ? List.of() : AggregateCalls.arguments(position, family, operands),
        position,
        distinct ? SqlSelectKeyword.DISTINCT.symbol(position) : null);
  }

  /** The operation that a node applies, or null if it is not a call of a {@link ScalarOperator}. */
  public static @Nullable Operation operation(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof ScalarOperator operator
        ? operator.operation()
        : null;
  }
}
