package dev.inlay.engine.period;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What follows FOR. Both ends are inclusive. */
public record Period(Point from, Point to) {
  public static Period since(Point from) {
    return new Period(from, Point.TODAY);
  }

  /** The month that a word after DATES IN names, or null. */
  public static @Nullable Period month(String word) {
    return switch (word.toUpperCase(Locale.ROOT)) {
      case "THIS_MONTH" -> monthsAgo(0);
      case "LAST_MONTH", "PREVIOUS_MONTH" -> monthsAgo(1);
      default -> null;
    };
  }

  private static Period monthsAgo(int count) {
    String month = " of " + count + " months ago";
    return new Period(
        Point.relative("start" + month, today -> today.minusMonths(count).withDayOfMonth(1)),
        Point.relative(
            "end" + month,
            today -> today.minusMonths(count).with(TemporalAdjusters.lastDayOfMonth())));
  }

  /**
   * Whether a row's date keys lie in the period. They are a date, a date and an hour, or a year, a
   * month and a day. The result is made of plain comparisons, so it prunes like any other filter.
   */
  public Expression holds(List<Expression> keys, Occasion occasion) {
    Moment start = from.resolve(occasion);
    Moment end = to.resolve(occasion);
    if (start.isAfter(end)) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The FOR period starts on " + start + ", after its end on " + end);
    }
    Expressions expressions = occasion.expressions();
    return expressions.and(
        List.of(bound(expressions, keys, ">", start), bound(expressions, keys, "<", end)));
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
