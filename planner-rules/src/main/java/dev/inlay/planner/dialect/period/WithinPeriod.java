package dev.inlay.planner.dialect.period;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.operator.Operation;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;

/**
 * Whether a row's date keys lie in a period. The operands are a date, a date and an hour, or a
 * year, a month and a day. The result is made of plain comparisons, so it prunes like any other
 * filter.
 */
record WithinPeriod(Period period) implements Operation {
  @Override
  public String name() {
    return "between " + period.from() + " and " + period.to();
  }

  @Override
  public Expression apply(Environment environment, List<Expression> keys) {
    Moment from = period.from().resolve(environment);
    Moment to = period.to().resolve(environment);
    if (from.isAfter(to)) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The FOR period starts on " + from + ", after its end on " + to);
    }
    Expressions expressions = environment.expressions();
    return expressions.and(
        List.of(bound(expressions, keys, ">", from), bound(expressions, keys, "<", to)));
  }

  private static Expression bound(
      Expressions expressions, List<Expression> keys, String beyond, Moment end) {
    LocalDate day = end.day();
    List<Expression> values = new ArrayList<>();
    if (keys.size() == 3) {
      for (long part : new long[] {day.getYear(), day.getMonthValue(), day.getDayOfMonth()}) {
        values.add(new Constant(part, SimpleType.BIGINT));
      }
    } else {
      values.add(new Constant(Temporals.fromLocalDate(day), SimpleType.DATE));
    }
    LocalTime time = end.time();
    boolean hourly = keys.size() == 2 && time != null;
    if (time != null && hourly) {
      values.add(new Constant((long) time.getHour(), SimpleType.INTEGER));
    }

    // From the finest key outwards: each is beyond its value, or at it with the finer keys in
    // range.
    int last = values.size() - 1;
    Expression bound = expressions.call(beyond + "=", List.of(keys.get(last), values.get(last)));
    if (hourly) {
      // A day without hourly folders has no hour, and any time picks all of it.
      bound = expressions.or(List.of(bound, expressions.call("is_null", List.of(keys.get(last)))));
    }
    for (int i = last - 1; i >= 0; i--) {
      List<Expression> pair = List.of(keys.get(i), values.get(i));
      Expression passes = expressions.or(List.of(expressions.call(beyond, pair), bound));
      bound = expressions.and(List.of(expressions.call(beyond + "=", pair), passes));
    }
    return bound;
  }
}
