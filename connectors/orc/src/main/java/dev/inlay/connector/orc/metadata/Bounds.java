package dev.inlay.connector.orc.metadata;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import dev.inlay.lake.format.ColumnFacts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.ColumnStatistics;
import org.apache.orc.protobuf.ByteString;

/**
 * The one place that decides what statistics prove, for stripes and strides alike. Whatever is in
 * doubt is dropped, which can only make a scan read more.
 *
 * @param writtenInUtc whether the writer's zone is known to be UTC
 */
public record Bounds(OrcColumn column, Writer writer, boolean writtenInUtc) {
  private static final Pattern PLAIN_DECIMAL = Pattern.compile("-?\\d{0,40}\\.?\\d{1,40}");
  private static final long MILLIS_PER_SECOND = 1000;
  private static final long MILLIS_PER_DAY = Temporals.SECONDS_PER_DAY * MILLIS_PER_SECOND;

  /** The facts of a column that only structs lie above. */
  public ColumnFacts of(ColumnStatistics given, long rows) {
    long values = given.getNumberOfValues();
    if (!writer.hasSoundStatistics()
        || column.type().isNested()
        || !given.hasNumberOfValues()
        || values < 0
        || values > rows) {
      return ColumnFacts.NONE;
    }
    if (values == 0) {
      return given.getHasNull() ? ColumnFacts.constant(null, rows) : ColumnFacts.NONE;
    }
    if (values == rows && given.getHasNull()) {
      return ColumnFacts.NONE;
    }
    Range range = range(given);
    if (range.low() == null || Values.compare(range.low(), range.high()) > 0) {
      range = Range.ALL;
    }
    boolean exact =
        range.low() != null && (Types.isInteger(column.type()) || column.type() == SimpleType.DATE);
    return new ColumnFacts(ValueSet.of(range).withNull(values < rows), rows - values, exact);
  }

  /** CHAR has no bounds here, since they order its values with their padding. */
  private Range range(ColumnStatistics given) {
    return switch (column.kind()) {
      case BOOLEAN -> booleans(given.getBucketStatistics(), given.getNumberOfValues());
      case BYTE, SHORT, INT, LONG -> integers(given.getIntStatistics());
      case FLOAT, DOUBLE -> floats(given.getDoubleStatistics());
      case STRING, VARCHAR -> texts(given.getStringStatistics());
      case DECIMAL -> decimals(given.getDecimalStatistics());
      case DATE -> dates(given.getDateStatistics());
      case TIMESTAMP, TIMESTAMP_INSTANT -> timestamps(given.getTimestampStatistics());
      default -> Range.ALL;
    };
  }

  private static Range booleans(OrcProto.BucketStatistics given, long values) {
    if (given.getCountCount() != 1) {
      return Range.ALL;
    }
    return Range.closed(given.getCount(0) == values ? 1L : 0L, given.getCount(0) == 0 ? 0L : 1L);
  }

  private Range integers(OrcProto.IntegerStatistics given) {
    // A writer that is handed too large a number stores its low bits, and bounds all of it.
    return given.hasMinimum()
            && given.hasMaximum()
            && given.getMinimum() >= Types.minimum(column.type()).longValue()
            && given.getMaximum() <= Types.maximum(column.type()).longValue()
        ? Range.closed(given.getMinimum(), given.getMaximum())
        : Range.ALL;
  }

  /** A NaN is left out of the bounds, and can hide other values too. It shows only in the sum. */
  private Range floats(OrcProto.DoubleStatistics given) {
    double low = given.getMinimum();
    double high = given.getMaximum();
    if (!given.hasMinimum()
        || !given.hasMaximum()
        || !given.hasSum()
        || !Double.isFinite(given.getSum() + low + high)) {
      return Range.ALL;
    }
    return column.type() == SimpleType.REAL
        ? Range.closed((double) (float) low, (double) (float) high)
        : Range.closed(low, high);
  }

  /** Long text has a shorter bound in place of its minimum or maximum. */
  private static Range texts(OrcProto.StringStatistics given) {
    ByteString low = given.hasMinimum() ? given.getMinimumBytes() : given.getLowerBoundBytes();
    ByteString high = given.hasMaximum() ? given.getMaximumBytes() : given.getUpperBoundBytes();
    return (given.hasMinimum() || given.hasLowerBound())
            && (given.hasMaximum() || given.hasUpperBound())
            && isFaithful(low)
            && isFaithful(high)
        ? Range.closed(new Bytes(low.toByteArray()), new Bytes(high.toByteArray()))
        : Range.ALL;
  }

  /** Java's writer replaces what is not UTF-8, and that of C++ may stop comparing at a zero. */
  private static boolean isFaithful(ByteString bound) {
    return bound.toStringUtf8().chars().noneMatch(each -> each == 0 || each == 0xFFFD);
  }

  private Range decimals(OrcProto.DecimalStatistics given) {
    if (!writer.boundsDecimals()
        || !PLAIN_DECIMAL.matcher(given.getMinimum()).matches()
        || !PLAIN_DECIMAL.matcher(given.getMaximum()).matches()) {
      return Range.ALL;
    }
    return Range.closed(
        unscaled(given.getMinimum(), RoundingMode.FLOOR),
        unscaled(given.getMaximum(), RoundingMode.CEILING));
  }

  private Object unscaled(String bound, RoundingMode outwards) {
    return Values.exact(
        new BigDecimal(bound).setScale(Types.scale(column.type()), outwards).unscaledValue());
  }

  private Range dates(OrcProto.DateStatistics given) {
    return given.hasMinimum() && given.hasMaximum() && !writer.isJulian(given.getMinimum())
        ? Range.closed((long) given.getMinimum(), (long) given.getMaximum())
        : Range.ALL;
  }

  /**
   * The bounds are milliseconds, and writers round those before 1970 either way. They also differ
   * in how they take their zone's offset out, above all near a change of the clocks.
   */
  private Range timestamps(OrcProto.TimestampStatistics given) {
    TimestampType type = (TimestampType) column.type();
    long slack = type.zoned() || writtenInUtc ? MILLIS_PER_SECOND + 1 : MILLIS_PER_DAY;
    if (!writer.boundsTimestamps()
        || !given.hasMinimumUtc()
        || !given.hasMaximumUtc()
        || writer.isJulian(Math.floorDiv(given.getMinimumUtc(), MILLIS_PER_DAY) - 1)) {
      return Range.ALL;
    }
    return Range.closed(
        Temporals.fromInstant(Instant.ofEpochMilli(given.getMinimumUtc()).minusMillis(slack), type),
        Temporals.fromInstant(Instant.ofEpochMilli(given.getMaximumUtc()).plusMillis(slack), type));
  }
}
