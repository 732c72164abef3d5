package dev.inlay.connector.orc.metadata;

import java.time.LocalDate;

/** The calendar of {@code java.sql.Date}, which is Julian up to October 1582. */
public final class JulianDays {
  public static final long FIRST_GREGORIAN = LocalDate.of(1582, 10, 15).toEpochDay();

  /** The Julian 1 March of the year 0. Years that start in March end with their leap day. */
  private static final long ORIGIN = -719_470;

  private static final int DAYS_IN_FOUR_YEARS = 1461;

  private JulianDays() {}

  /** The Gregorian day with this one's Julian date. A 29 February that it lacks is 1 March. */
  public static long relabel(long day) {
    long quarterDays = 4 * (day - ORIGIN) + 3;
    int year = Math.toIntExact(Math.floorDiv(quarterDays, DAYS_IN_FOUR_YEARS));
    return LocalDate.of(year, 3, 1).toEpochDay()
        + Math.floorMod(quarterDays, DAYS_IN_FOUR_YEARS) / 4;
  }
}
