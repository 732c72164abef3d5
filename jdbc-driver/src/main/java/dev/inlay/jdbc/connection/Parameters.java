package dev.inlay.jdbc.connection;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Interval;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import dev.inlay.jdbc.result.NestedValue;
import dev.inlay.jdbc.support.SqlErrors;
import dev.inlay.jdbc.type.JdbcType;
import dev.inlay.jdbc.type.LegacyTimes;
import dev.inlay.jdbc.type.ValueCasts;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives a Java value the SQL type that holds it exactly, whatever it is later compared with.
 *
 * @param shownIn the zone in which a date class of {@code java.sql} shows its fields
 * @param zone the session's
 */
record Parameters(TimeZone shownIn, ZoneId zone) {
  static final Constant NULL = new Constant(null, SimpleType.NULL);

  Constant of(@Nullable Object value) throws SQLException {
    try {
      return ofAny(value);
    } catch (RuntimeException | Error e) {
      throw SqlErrors.translate(e);
    }
  }

  /** A list for {@code createArrayOf}, whose type widens where an element would not fit it. */
  Constant arrayOf(DataType named, @Nullable Object[] values) throws SQLException {
    List<Constant> elements = new ArrayList<>();
    for (Object value : values) {
      Constant given = of(value);
      elements.add(SqlErrors.call(() -> asElement(given, named)));
    }
    // The rows of a matrix are named by the type of their own elements.
    boolean matrix = elements.stream().anyMatch(element -> element.type().isNested());
    // Widening to a bare DECIMAL or to a REAL would change the numbers' digits.
    boolean widens =
        (Types.isInteger(named) && !matrix)
            || elements.stream().allMatch(element -> element.value() == null);
    return SqlErrors.call(() -> listOf(elements, widens ? named : SimpleType.NULL));
  }

  private Constant asElement(Constant given, DataType named) {
    if (given.value() == null || given.type().isNested()) {
      return given;
    }
    return named == SimpleType.UUID
        ? ValueCasts.cast(given, named, zone)
        : TargetTypes.convert(given, JdbcType.of(named).code(), zone);
  }

  private Constant ofAny(@Nullable Object value) throws SQLException {
    if (value == null) {
      return NULL;
    }
    if (value instanceof Number number) {
      return ofNumber(number);
    }
    if (value instanceof Boolean flag) {
      return new Constant(flag ? 1L : 0L, SimpleType.BOOLEAN);
    }
    if (value instanceof CharSequence || value instanceof Character || value instanceof URL) {
      return text(value.toString());
    }
    if (value instanceof byte[] bytes) {
      return new Constant(new Bytes(bytes.clone()), SimpleType.VARBINARY);
    }
    if (value instanceof UUID id) {
      ByteBuffer bytes =
          ByteBuffer.allocate(2 * Long.BYTES)
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits());
      return new Constant(new Bytes(bytes.array()), SimpleType.UUID);
    }
    if (value instanceof NestedValue nested) {
      return nested.constant();
    }
    if (value instanceof java.util.Date legacy) {
      return ofLegacy(legacy);
    }
    if (value instanceof Calendar calendar) {
      return new Parameters(calendar.getTimeZone(), zone).ofLegacy(calendar.getTime());
    }
    return value instanceof TemporalAccessor || value instanceof TemporalAmount
        ? ofTemporal(value)
        : ofContainer(value);
  }

  private Constant ofContainer(Object value) throws SQLException {
    if (value instanceof Collection<?> elements) {
      return ofList(elements);
    }
    if (value.getClass().isArray()) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
        elements.add(java.lang.reflect.Array.get(value, i));
      }
      return ofList(elements);
    }
    if (value instanceof Map<?, ?> entries) {
      return ofMap(entries);
    }
    if (value instanceof Array array) {
      return ofAny(array.getArray());
    }
    if (value instanceof Blob blob) {
      return ofAny(blob.getBinaryStream());
    }
    if (value instanceof Clob clob) {
      return ofAny(clob.getCharacterStream());
    }
    if (value instanceof InputStream stream) {
      return ofAny(Streams.read(stream, Streams.TO_THE_END));
    }
    if (value instanceof Reader reader) {
      return text(Streams.read(reader, Streams.TO_THE_END));
    }
    throw unsupported(value);
  }

  private static Constant text(String text) {
    return new Constant(Bytes.utf8(text), SimpleType.VARCHAR);
  }

  private static Constant ofNumber(Number number) {
    if (number instanceof Long) {
      return new Constant(number, SimpleType.BIGINT);
    }
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return new Constant(number.longValue(), SimpleType.INTEGER);
    }
    if (number instanceof Double || number instanceof Float) {
      return new Constant(
          number.doubleValue(), number instanceof Float ? SimpleType.REAL : SimpleType.DOUBLE);
    }
    return number instanceof BigDecimal decimal
        ? ofDecimal(decimal)
        : parseNumber(number.toString());
  }

  static Constant parseNumber(String text) {
    try {
      BigDecimal number = Values.parseDecimal(text.strip());
      return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE
          ? ofNumber(number.longValue())
          : ofDecimal(number);
    } catch (NumberFormatException e) {
      throw new InlayException(ErrorCode.INVALID_CAST, "'" + text + "' is not a number", e);
    }
  }

  private static Constant ofDecimal(BigDecimal number) {
    int scale = Math.max(number.scale(), 0);
    long precision = Math.max((long) number.precision() - number.scale(), 0) + scale;
    if (precision > DecimalType.MAX_PRECISION) {
      throw new InlayException(
          ErrorCode.OVERFLOW,
          "A DECIMAL holds " + DecimalType.MAX_PRECISION + " digits, not " + precision);
    }
    return new Constant(
        Values.exact(number.setScale(scale).unscaledValue()),
        new DecimalType((int) precision, scale));
  }

  private Constant ofList(Collection<?> values) throws SQLException {
    List<Constant> elements = new ArrayList<>();
    for (Object value : values) {
      elements.add(ofAny(value));
    }
    return listOf(elements, SimpleType.NULL);
  }

  /** The type of the elements is the narrowest that holds them all, and is at least the given. */
  private Constant listOf(List<Constant> elements, DataType least) {
    DataType type = least;
    for (Constant element : elements) {
      DataType common = Types.common(type, element.type());
      if (common == null) {
        throw new InlayException(
            ErrorCode.TYPE_MISMATCH, "A list cannot hold both " + type + " and " + element.type());
      }
      type = common;
    }
    List<@Nullable Object> boxed = new ArrayList<>();
    for (Constant element : elements) {
      boxed.add(ValueCasts.cast(element, type, zone).value());
    }
    if (elements.stream().allMatch(element -> element.instant() == null)) {
      return new Constant(boxed, new ListType(type));
    }
    List<Constant> instants =
        elements.stream().map(element -> requireNonNullElse(element.instant(), element)).toList();
    return new Constant(boxed, new ListType(type), listOf(instants, SimpleType.NULL));
  }

  private Constant ofMap(Map<?, ?> map) throws SQLException {
    List<Constant> lists = List.of(ofList(map.keySet()), ofList(map.values()));
    return Expressions.evaluateNow(new Expressions(zone, Instant.EPOCH).call("map", lists));
  }

  /**
   * A timestamp is both its fields and its instant. What it is compared with decides which counts.
   */
  @SuppressWarnings("JavaUtilDate")
  private Constant ofLegacy(java.util.Date legacy) {
    LocalDateTime fields = LegacyTimes.fieldsOf(legacy, shownIn);
    if (legacy instanceof Date) {
      return ofTemporal(fields.toLocalDate());
    }
    if (legacy instanceof Time) {
      return ofTemporal(fields.toLocalTime());
    }
    Constant wall = ofTemporal(fields);
    return new Constant(wall.value(), wall.type(), ofTemporal(legacy.toInstant()));
  }

  private static Constant ofTemporal(Object value) {
    if (value instanceof LocalDate date) {
      return new Constant(date.toEpochDay(), SimpleType.DATE);
    }
    if (value instanceof LocalTime time) {
      return new Constant(time.toNanoOfDay(), SimpleType.TIME);
    }
    if (value instanceof OffsetTime time) {
      return ofTemporal(time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime());
    }
    if (value instanceof LocalDateTime timestamp) {
      return timestamp(timestamp.toInstant(ZoneOffset.UTC), false);
    }
    if (value instanceof Instant
        || value instanceof OffsetDateTime
        || value instanceof ZonedDateTime) {
      return timestamp(Instant.from((TemporalAccessor) value), true);
    }
    if (value instanceof TemporalAmount amount) {
      return ofInterval(amount);
    }
    throw unsupported(value);
  }

  private static InlayException unsupported(Object value) {
    return new InlayException(
        ErrorCode.UNSUPPORTED, "A " + value.getClass().getName() + " cannot be a parameter");
  }

  private static Constant timestamp(Instant instant, boolean zoned) {
    TimestampType type =
        TimestampType.of(instant.truncatedTo(ChronoUnit.MICROS).equals(instant) ? 6 : 9, zoned);
    return new Constant(Temporals.fromInstant(instant, type), type);
  }

  private static Constant ofInterval(TemporalAmount amount) {
    if (amount instanceof Period period && period.toTotalMonths() == 0) {
      return new Constant(period.get(ChronoUnit.DAYS), SimpleType.INTERVAL_DAYS);
    }
    if (amount instanceof Period period && period.get(ChronoUnit.DAYS) == 0) {
      return new Constant(period.toTotalMonths(), SimpleType.INTERVAL_MONTHS);
    }
    if (amount instanceof Period period) {
      Interval mixed = new Interval(period.toTotalMonths(), period.get(ChronoUnit.DAYS), 0);
      return new Constant(mixed.boxed(SimpleType.INTERVAL), SimpleType.INTERVAL);
    }
    if (amount instanceof Duration duration) {
      long micros = TimeUnit.MICROSECONDS.convert(duration);
      if (Duration.of(micros, ChronoUnit.MICROS).equals(duration)) {
        return new Constant(micros, SimpleType.INTERVAL_TIME);
      }
    }
    throw new InlayException(
        ErrorCode.INVALID_ARGUMENT,
        "An interval counts whole microseconds, and cannot hold " + amount);
  }
}
