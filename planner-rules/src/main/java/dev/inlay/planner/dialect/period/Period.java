package dev.inlay.planner.dialect.period;

import java.time.temporal.TemporalAdjusters;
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
}
