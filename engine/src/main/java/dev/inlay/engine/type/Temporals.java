package dev.inlay.engine.type;

import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Boxed dates, times and timestamps to and from java.time. Digits that a type cannot keep are cut.
 */
public final class Temporals {
  public static final long SECONDS_PER_DAY = 86_400;
  public static final long MICROS_PER_DAY = SECONDS_PER_DAY * 1_000_000;
  public static final long NANOS_PER_SECOND = 1_000_000_000;
  public static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

  private Temporals() {}

  public static long unitsPerDay(TimestampType type) {
    return SECONDS_PER_DAY * type.unitsPerSecond();
  }

  public static long nanosPerUnit(TimestampType type) {
    return NANOS_PER_SECOND / type.unitsPerSecond();
  }

  public static LocalDate toLocalDate(Object date) {
    return LocalDate.ofEpochDay((Long) date);
  }

  /** The end of the day, 24:00, which java.time lacks, becomes midnight. */
  public static LocalTime toLocalTime(Object time) {
    return LocalTime.ofNanoOfDay(Math.floorMod((Long) time, NANOS_PER_DAY));
  }

  /** The stored count as an instant. For a timestamp that is not zoned, that reads it as UTC. */
  public static Instant toInstant(Object timestamp, TimestampType type) {
    long units = type.unitsPerSecond();
    if (timestamp instanceof Long count) {
      return Instant.ofEpochSecond(count / units, count % units * nanosPerUnit(type));
    }
    BigInteger[] parts = ((BigInteger) timestamp).divideAndRemainder(BigInteger.valueOf(units));
    return Instant.ofEpochSecond(
        parts[0].longValueExact(), parts[1].longValue() * nanosPerUnit(type));
  }

  /** The stored count as a date and time. For a zoned timestamp, that is the time in UTC. */
  public static LocalDateTime toLocalDateTime(Object timestamp, TimestampType type) {
    Instant instant = toInstant(timestamp, type);
    return LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
  }

  public static Long fromLocalDate(LocalDate date) {
    return date.toEpochDay();
  }

  public static Long fromLocalTime(LocalTime time) {
    return time.toNanoOfDay();
  }

  public static Object fromInstant(Instant instant, TimestampType type) {
    long seconds = instant.getEpochSecond();
    long fraction = instant.getNano() / nanosPerUnit(type);
    if (Math.abs(seconds) < Long.MAX_VALUE / type.unitsPerSecond()) {
      return seconds * type.unitsPerSecond() + fraction;
    }
    BigInteger whole =
        BigInteger.valueOf(seconds).multiply(BigInteger.valueOf(type.unitsPerSecond()));
    return Values.exact(whole.add(BigInteger.valueOf(fraction)));
  }

  public static Object fromLocalDateTime(LocalDateTime time, TimestampType type) {
    return fromInstant(time.toInstant(ZoneOffset.UTC), type);
  }

  /** When a zone's clocks show this time: the later of two, and past the gap if they skip it. */
  public static Instant resolve(LocalDateTime time, ZoneId zone) {
    return time.atZone(zone).withLaterOffsetAtOverlap().toInstant();
  }
}
