package dev.inlay.connector.orc.metadata;

import org.apache.orc.OrcProto;

/**
 * The program that wrote a file.
 *
 * @param version which of its faults were mended by then
 * @param isJava whether it is Hive's or ORC's own library for Java
 * @param usesJulian whether it counted the days before October 1582 in the Julian calendar
 */
public record Writer(int version, boolean isJava, boolean usesJulian) {
  private static final int MERGES_STATISTICS_RIGHTLY = 1;
  private static final int BOUNDS_TIMESTAMPS_IN_UTC = 6;
  private static final int BOUNDS_SHORT_DECIMALS_RIGHTLY = 7;

  static Writer of(OrcProto.PostScript script, OrcProto.Footer footer) {
    boolean isJava = footer.getWriter() == 0;
    boolean usesJulian =
        switch (footer.getCalendar()) {
          case JULIAN_GREGORIAN -> true;
          case PROLEPTIC_GREGORIAN -> false;
          case UNKNOWN_CALENDAR -> isJava;
        };
    return new Writer(script.getWriterVersion(), isJava, usesJulian);
  }

  boolean hasSoundStatistics() {
    return version >= MERGES_STATISTICS_RIGHTLY;
  }

  boolean boundsTimestamps() {
    return version >= BOUNDS_TIMESTAMPS_IN_UTC;
  }

  boolean boundsDecimals() {
    return !isJava || version >= BOUNDS_SHORT_DECIMALS_RIGHTLY;
  }

  /** Whether a count of days since 1970 means another date to the writer than it does to Inlay. */
  boolean isJulian(long day) {
    return usesJulian && day < JulianDays.FIRST_GREGORIAN;
  }

  /** The day that has the year, month and day of the month that the writer meant. */
  public long gregorian(long day) {
    return isJulian(day) ? JulianDays.relabel(day) : day;
  }
}
