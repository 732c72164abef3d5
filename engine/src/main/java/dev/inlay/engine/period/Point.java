package dev.inlay.engine.period;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.ValueText;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One end of a period as written. It may depend on today or on a parameter. */
public final class Point {
  static final Point TODAY = relative("today", today -> today);

  private final String description;
  private final Function<Occasion, Moment> resolver;

  private Point(String description, Function<Occasion, Moment> resolver) {
    this.description = description;
    this.resolver = resolver;
  }

  public static Point of(String text) {
    Moment moment = Moment.parse(text);
    return new Point(moment.toString(), occasion -> moment);
  }

  public static Point parameter(int index) {
    return new Point("?" + index, occasion -> Moment.parse(text(occasion, index)));
  }

  /** TODAY, YESTERDAY or a day of the week, or null for any other word. */
  public static @Nullable Point named(String word) {
    if (word.equalsIgnoreCase("TODAY")) {
      return TODAY;
    }
    if (word.equalsIgnoreCase("YESTERDAY")) {
      return daysAgo("1");
    }
    for (DayOfWeek day : DayOfWeek.values()) {
      if (word.equalsIgnoreCase(day.name())) {
        return relative(day.name(), today -> today.with(TemporalAdjusters.previous(day)));
      }
    }
    return null;
  }

  public static Point daysAgo(String count) {
    return relative(count + " days ago", today -> minusDays(today, count));
  }

  public static Point daysAgo(int parameter) {
    return new Point(
        "?" + parameter + " days ago",
        occasion -> new Moment(minusDays(occasion.today(), text(occasion, parameter)), null));
  }

  static Point relative(String description, UnaryOperator<LocalDate> fromToday) {
    return new Point(description, occasion -> new Moment(fromToday.apply(occasion.today()), null));
  }

  Moment resolve(Occasion occasion) {
    return resolver.apply(occasion);
  }

  @Override
  public String toString() {
    return description;
  }

  private static LocalDate minusDays(LocalDate today, String count) {
    try {
      return today.minusDays(Integer.toUnsignedLong(Integer.parseUnsignedInt(count)));
    } catch (NumberFormatException e) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT, "FOR LAST cannot go back " + count + " days", e);
    }
  }

  /** A parameter as text. An instant reads as the session's clocks show it. */
  private static String text(Occasion occasion, int index) {
    Constant parameter = occasion.parameters().get(index);
    Object value = parameter.value();
    if (value == null) {
      return "NULL";
    }
    if (parameter.type() instanceof TimestampType type && type.zoned()) {
      return LocalDateTime.ofInstant(
              Temporals.toInstant(value, type), occasion.expressions().zone())
          .toString();
    }
    return ValueText.format(value, parameter.type(), occasion.expressions().zone());
  }
}
