package dev.inlay.jdbc.result;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Interval;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.type.Values;
import dev.inlay.jdbc.type.LegacyTimes;
import dev.inlay.jdbc.type.ValueCasts;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One value that is not NULL, and its conversions to the classes that getters ask for. */
record Cell(Object boxed, DataType type, ZoneId zone) {
  /** No integer class has more digits, and an exponent beyond this would be costly to expand. */
  private static final int MAX_WHOLE_DIGITS = DecimalType.MAX_PRECISION;

  <T> T to(Class<T> target) {
    return Conversions.convert(this, target);
  }

  Object toObject() {
    return JavaValues.of(boxed, type, zone);
  }

  String toText() {
    return ValueText.format(boxed, type, zone);
  }

  Date toDate(TimeZone shownIn) {
    return legacy(LegacyTimes.toDate(toLocalDate().toEpochDay(), shownIn), "LocalDate");
  }

  Time toTime(TimeZone shownIn) {
    return LegacyTimes.toTime(toLocalTime(), shownIn);
  }

  /** A zoned value gives its instant, so the zone matters only for the others. */
  Timestamp toTimestamp(TimeZone shownIn) {
    if (type instanceof TimestampType timestamp && timestamp.zoned()) {
      Instant instant = toInstant();
      // Timestamp.from wraps around when the milliseconds overflow.
      boolean fits = Math.abs(instant.getEpochSecond()) < Long.MAX_VALUE / 1000;
      return legacy(fits ? Timestamp.from(instant) : null, "OffsetDateTime");
    }
    Instant wall = toLocalDateTime().toInstant(ZoneOffset.UTC);
    return legacy(
        LegacyTimes.toTimestamp(wall.getEpochSecond(), wall.getNano(), shownIn), "LocalDateTime");
  }

  boolean toBoolean() {
    if (type instanceof DecimalType) {
      return toDecimal().signum() != 0;
    }
    return Types.isNumber(type) ? toDouble() != 0 : (Long) castTo(SimpleType.BOOLEAN).boxed != 0;
  }

  /** Drops a fraction, as other drivers do, but never a high digit. */
  long toWhole(int bits) {
    BigInteger whole = Types.isInteger(type) ? BigInteger.valueOf((Long) boxed) : toBigInteger();
    if (whole.bitLength() >= bits) {
      throw outOfRange("an integer of " + bits + " bits");
    }
    return whole.longValue();
  }

  BigInteger toBigInteger() {
    BigDecimal decimal =
        boxed instanceof Double number && Double.isFinite(number)
            ? new BigDecimal(number)
            : toDecimal();
    long wholeDigits = decimal.signum() == 0 ? 0 : (long) decimal.precision() - decimal.scale();
    if (wholeDigits > MAX_WHOLE_DIGITS) {
      throw outOfRange("an integer");
    }
    return wholeDigits <= 0 ? BigInteger.ZERO : decimal.toBigInteger();
  }

  BigDecimal toDecimal() {
    if (type instanceof DecimalType) {
      return (BigDecimal) toObject();
    }
    if (type instanceof SimpleType simple && (simple.isInteger() || simple == SimpleType.BOOLEAN)) {
      return BigDecimal.valueOf((Long) boxed);
    }
    if (type != SimpleType.VARCHAR && !(boxed instanceof Double)) {
      throw inconvertible("a number");
    }
    try {
      return Values.parseDecimal(toText().strip());
    } catch (NumberFormatException e) {
      throw new InlayException(
          ErrorCode.INVALID_CAST, "'" + toText() + "' is not an exact number", e);
    }
  }

  double toDouble() {
    if (type == SimpleType.VARCHAR) {
      return (Double) castTo(SimpleType.DOUBLE).boxed;
    }
    return boxed instanceof Double number ? number : toDecimal().doubleValue();
  }

  float toFloat() {
    double number = toDouble();
    if (Double.isFinite(number) && Float.isInfinite((float) number)) {
      throw outOfRange("a float");
    }
    return (float) number;
  }

  byte[] toBytes() {
    if (boxed instanceof Bytes bytes) {
      return bytes.array().clone();
    }
    throw inconvertible("bytes");
  }

  UUID toUuid() {
    return (UUID) castTo(SimpleType.UUID).toObject();
  }

  URL toUrl() {
    try {
      return new URI(toText()).toURL();
    } catch (URISyntaxException | MalformedURLException | IllegalArgumentException e) {
      throw new InlayException(ErrorCode.INVALID_CAST, "'" + toText() + "' is not a URL", e);
    }
  }

  LocalDate toLocalDate() {
    if (type == SimpleType.TIME) {
      throw inconvertible("a date");
    }
    return type == SimpleType.DATE ? Temporals.toLocalDate(boxed) : toLocalDateTime().toLocalDate();
  }

  LocalTime toLocalTime() {
    return type == SimpleType.VARCHAR
        ? castTo(SimpleType.TIME).toLocalTime()
        : toLocalDateTime().toLocalTime();
  }

  LocalDateTime toLocalDateTime() {
    if (type instanceof TimestampType timestamp) {
      return LocalDateTime.ofInstant(
          Temporals.toInstant(boxed, timestamp), timestamp.zoned() ? zone : ZoneOffset.UTC);
    }
    if (type == SimpleType.DATE) {
      return toLocalDate().atStartOfDay();
    }
    if (type == SimpleType.TIME) {
      return Temporals.toLocalTime(boxed).atDate(LocalDate.EPOCH);
    }
    if (type == SimpleType.VARCHAR) {
      return castTo(TimestampType.NANOS).toLocalDateTime();
    }
    throw inconvertible("a date or time");
  }

  /** A value without a zone is read in the session's. */
  Instant toInstant() {
    if (type instanceof TimestampType timestamp && timestamp.zoned()) {
      return Temporals.toInstant(boxed, timestamp);
    }
    return castTo(TimestampType.NANOS_ZONED).toInstant();
  }

  /** A time is taken to be in UTC, as a parameter with an offset is put there. */
  OffsetTime toOffsetTime() {
    if (type == SimpleType.VARCHAR) {
      // Only a timestamp's cast heeds an offset.
      String text = toText().strip();
      String dated = text.matches("\\d+:.*") ? LocalDate.EPOCH + " " + text : text;
      Instant instant = new Cell(Bytes.utf8(dated), type, ZoneOffset.UTC).toInstant();
      return OffsetTime.ofInstant(instant, ZoneOffset.UTC);
    }
    return type instanceof TimestampType
        ? OffsetTime.ofInstant(toInstant(), zone)
        : toLocalTime().atOffset(ZoneOffset.UTC);
  }

  Duration toDuration() {
    Interval interval = Types.isInterval(type) ? Interval.of(boxed, type) : null;
    if (interval != null && interval.months() == 0) {
      return Duration.ofDays(interval.days()).plus(interval.micros(), ChronoUnit.MICROS);
    }
    throw inconvertible("Duration");
  }

  Period toPeriod() {
    Interval interval = Types.isInterval(type) ? Interval.of(boxed, type) : null;
    if (interval == null || interval.micros() != 0) {
      throw inconvertible("Period");
    }
    return Period.of(0, Math.toIntExact(interval.months()), Math.toIntExact(interval.days()))
        .normalized();
  }

  List<@Nullable Object> toList() {
    if (type instanceof ListType) {
      return Arrays.asList((Object[]) toArray(Object.class));
    }
    throw inconvertible("List");
  }

  /** A list, with each element converted to the class, which may be that of a primitive. */
  Object toArray(Class<?> component) {
    List<?> values = (List<?>) boxed;
    DataType element = ((ListType) type).element();
    Object array = Array.newInstance(component, values.size());
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value != null) {
        Array.set(
            array,
            i,
            component == Object.class
                ? JavaValues.ofNested(value, element, zone)
                : new Cell(value, element, zone).to(component));
      } else if (component.isPrimitive()) {
        throw new InlayException(
            ErrorCode.INVALID_CAST, "An array of " + component + " cannot hold NULL");
      }
    }
    return array;
  }

  private Cell castTo(DataType target) {
    if (type.equals(target)) {
      return this;
    }
    try {
      Constant cast = ValueCasts.cast(new Constant(boxed, type), target, zone);
      return new Cell(requireNonNull(cast.value()), target, zone);
    } catch (InlayException e) {
      // The query was valid, so this is a fault of the data's class and not of syntax.
      throw e.code() == ErrorCode.TYPE_MISMATCH ? inconvertible(target.toString()) : e;
    }
  }

  private <T> T legacy(@Nullable T value, String modernClass) {
    if (value == null) {
      throw outOfRange("the date classes of java.sql; ask getObject for " + modernClass);
    }
    return value;
  }

  private InlayException outOfRange(String target) {
    return new InlayException(ErrorCode.OVERFLOW, toText() + " does not fit " + target);
  }

  InlayException inconvertible(String target) {
    return new InlayException(ErrorCode.INVALID_CAST, type + " cannot be read as " + target);
  }
}
