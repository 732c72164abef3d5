package dev.inlay.engine.function.time;

import dev.inlay.engine.type.CalendarUnit;
import java.time.LocalDate;

/** The proleptic Gregorian calendar on days since 1970, without an object for each date. */
final class Days {
  private static final long DAYS_PER_400_YEARS = 146_097;
  private static final long FROM_MARCH_OF_YEAR_ZERO = 719_468;

  private Days() {}

  /** Months since January of the year 0, times 32, plus the day of the month. */
  private static long civil(long days) {
    // In years that start in March the leap day comes last, and month lengths repeat every 153
    // days.
    long quarterDays = 4 * (days + FROM_MARCH_OF_YEAR_ZERO) + 3;
    long century = Math.floorDiv(quarterDays, DAYS_PER_400_YEARS);
    int withinCentury = (int) (quarterDays - century * DAYS_PER_400_YEARS) | 3;
    int dayOfYear = withinCentury % 1461 / 4;
    int month = (5 * dayOfYear + 2) / 153;
    long year = century * 100 + withinCentury / 1461;
    return (year * 12 + month + 2) * 32 + dayOfYear - (153 * month + 2) / 5 + 1;
  }

  /** Months since January of the year 0. */
  static long months(long days) {
    return civil(days) >> 5;
  }

  static long year(long days) {
    return Math.floorDiv(months(days), 12);
  }

  static long month(long days) {
    return Math.floorMod(months(days), 12) + 1L;
  }

  static long dayOfMonth(long days) {
    return civil(days) & 31;
  }

  /** From 0 on Monday. */
  static long weekday(long days) {
    return Math.floorMod(days + 3, 7);
  }

  /** The first day of the unit, which is a day or longer. */
  static long truncate(long days, CalendarUnit unit) {
    return switch (unit) {
      case DAY -> days;
      case WEEK -> days - weekday(days);
      case MONTH -> days - dayOfMonth(days) + 1;
      default -> firstOf(Math.floorDiv(months(days), unit.months()) * unit.months());
    };
  }

  /** The first day of a month that is counted as {@link #months} does. */
  static long firstOf(long months) {
    return LocalDate.of((int) Math.floorDiv(months, 12), Math.floorMod(months, 12) + 1, 1)
        .toEpochDay();
  }
}
