package dev.inlay.planner.dialect;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.ValueText;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Operation;
import dev.inlay.planner.dialect.syntax.AsOfOperator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Picks a version of a table. It decides the columns, so it is evaluated as a query is planned. */
record AsOf(AsOfOperator clause) {

  /**
   * Whether every execution means the same version, so that the plan may be kept. A time that is
   * still to come does not. Ask after {@link #pick}, which checks the value.
   */
  boolean isFixed(Environment environment) {
    SqlNode value = clause.value();
    while (Calls.operation(value) instanceof Operation.Cast) {
      value = ((SqlCall) value).operand(0);
    }
    return Calls.operation(value) instanceof Operation.Literal
        && (!clause.isByTime()
            || time(evaluate(written(), environment), environment.expressions())
                .isBefore(Instant.now()));
  }

  Catalog.Entry pick(Catalog.Versions versions, Environment environment) {
    SqlNode written = written();
    return Errors.placing(
        clause.value().getParserPosition(),
        () -> {
          Constant value = evaluate(written, environment);
          if (value.value() == null) {
            throw Calls.operation(written) instanceof Operation.Parameter
                ? new InlayException(
                    ErrorCode.MISSING_PARAMETER,
                    "The parameter of " + clause.getName() + " has no value")
                : new InlayException(
                    ErrorCode.INVALID_ARGUMENT, clause.getName() + " cannot take NULL");
          }
          return clause.isByTime()
              ? versions.asOf(time(value, environment.expressions()))
              : versions.numbered(number(value, environment));
        });
  }

  private SqlNode written() {
    return ExpressionRewriter.constant(clause.getName(), clause.value());
  }

  private static Constant evaluate(SqlNode written, Environment environment) {
    return Expressions.evaluateNow(bind(written, environment));
  }

  private long number(Constant value, Environment environment) {
    if (value.type() != SimpleType.VARCHAR && !Types.isExactNumber(value.type())) {
      throw mismatch("a whole number", value);
    }
    String text = ValueText.format(requireNonNull(value.value()), value.type(), environment.zone());
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "%s needs a whole number that fits a BIGINT, not '%s'".formatted(clause.getName(), text),
          e);
    }
  }

  private Instant time(Constant value, Expressions expressions) {
    DataType type = value.type();
    if (type != SimpleType.VARCHAR && type != SimpleType.DATE && !(type instanceof TimestampType)) {
      throw mismatch("a timestamp", value);
    }
    TimestampType zoned = TimestampType.MICROS_ZONED;
    Constant instant = Expressions.evaluateNow(expressions.cast(value, zoned));
    return Temporals.toInstant(requireNonNull(instant.value()), zoned);
  }

  private InlayException mismatch(String wanted, Constant value) {
    return new InlayException(
        ErrorCode.TYPE_MISMATCH, clause.getName() + " needs " + wanted + ", not " + value.type());
  }

  private static Expression bind(SqlNode node, Environment environment) {
    List<Expression> operands = new ArrayList<>();
    for (SqlNode operand : ((SqlCall) node).getOperandList()) {
      operands.add(bind(operand, environment));
    }
    return requireNonNull(Calls.operation(node)).apply(environment, operands);
  }
}
