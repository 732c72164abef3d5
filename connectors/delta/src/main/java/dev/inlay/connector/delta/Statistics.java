package dev.inlay.connector.delta;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.connector.delta.kernel.JsonActions;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a file's {@code stats} prove. Writers cut, round and leave out, so each bound is
 * widened by what any of them may have lost. No bound is taken to occur, so those that a deletion
 * vector has left wide serve as well. What cannot be read proves nothing.
 */
final class Statistics {
  private static final String ROWS = "numRecords";
  private static final Range NAN = Range.point(Double.NaN);

  /** Far more than a few operations on doubles lose. */
  private static final BigDecimal ROUNDING_ERROR = new BigDecimal("1e-14");

  private static final int MAX_EXPONENT = 400;

  /** Before this, a writer's calendar or its zones may differ from that of its files. */
  private static final LocalDate FIRST_SURE_DAY = LocalDate.of(1900, 1, 2);

  /** Until this year some zones had offsets with seconds, which Spark leaves out. */
  private static final long WHOLE_MINUTES_SINCE =
      LocalDate.of(1973, 1, 1).toEpochDay() * Temporals.MICROS_PER_DAY;

  private static final long MICROS_PER_MILLI = 1000;
  private static final long MICROS_PER_MINUTE = 60_000_000;

  private Statistics() {}

  /** How many rows the file stores, or -1. */
  static long rows(String json) {
    try (JsonParser parser = JsonActions.JSON.createParser(json)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT && name.equals(ROWS)) {
          return parser.getLongValue();
        }
        parser.skipChildren();
      }
      return -1;
    } catch (IOException e) {
      return -1;
    }
  }

  /** Holds every value of the column with these physical names. */
  static ValueSet possible(String json, List<String> path, DataType type) {
    if (type.isNested() || json.isEmpty()) {
      return ValueSet.ALL;
    }
    JsonNode all;
    try {
      all = JsonActions.JSON.readTree(json);
    } catch (JsonProcessingException | NumberFormatException e) {
      return ValueSet.ALL;
    }
    JsonNode nulls = at(all.path("nullCount"), path);
    JsonNode min = at(all.path("minValues"), path);
    JsonNode max = at(all.path("maxValues"), path);
    if (nulls.isIntegralNumber()
        && nulls.equals(all.path(ROWS))
        && (min.isMissingNode() || min.isNull())) {
      return ValueSet.ONLY_NULL;
    }
    Object low = bound(min, type, -1);
    Object high = bound(max, type, 1);
    if (low != null && high != null && Values.compare(low, high) > 0) {
      return ValueSet.ALL;
    }
    Range range = Range.closed(low, high);
    // All writers but Spark leave NaN out of the bounds.
    return ValueSet.of(
        Types.isFloating(type) ? List.of(range, NAN) : List.of(range),
        !(nulls.isInt() && nulls.intValue() == 0));
  }

  private static JsonNode at(JsonNode struct, List<String> path) {
    JsonNode node = struct;
    for (String name : path) {
      node = node.path(name);
    }
    return node;
  }

  /** {@code side} is -1 for the lower bound, and 1 for the upper. Null is no bound. */
  private static @Nullable Object bound(JsonNode value, DataType type, int side) {
    if (value.isBoolean() && type == SimpleType.BOOLEAN) {
      return value.booleanValue() ? 1L : 0L;
    }
    if (value.isIntegralNumber() && value.canConvertToLong() && Types.isInteger(type)) {
      return value.longValue();
    }
    if (value.isIntegralNumber() || value.isBigDecimal()) {
      return type instanceof DecimalType decimal
          ? decimal(value.decimalValue(), decimal.scale(), side)
          : Types.isFloating(type) ? floating(value.floatValue(), side) : null;
    }
    if (value.isTextual() && type == SimpleType.VARCHAR) {
      return text(value.textValue(), side);
    }
    return value.isTextual() && Types.isDateOrTimestamp(type)
        ? moment(value.textValue(), type, side)
        : null;
  }

  /** The digits may be those of a float, in a column that has since been widened. */
  private static Object floating(float value, int side) {
    return (double) (side < 0 ? Math.nextDown(value) : Math.nextUp(value));
  }

  /** delta-rs writes a decimal as a double, and a whole one as the nearest long to that. */
  private static @Nullable Object decimal(BigDecimal value, int scale, int side) {
    if (Math.abs((long) value.scale()) > MAX_EXPONENT
        || value.compareTo(BigDecimal.valueOf(side < 0 ? Long.MIN_VALUE : Long.MAX_VALUE)) == 0) {
      return null;
    }
    BigDecimal error = value.abs().multiply(ROUNDING_ERROR);
    BigDecimal outer =
        side < 0
            ? value
                .subtract(error)
                .setScale(scale, RoundingMode.CEILING)
                .min(value.setScale(scale, RoundingMode.FLOOR))
            : value
                .add(error)
                .setScale(scale, RoundingMode.FLOOR)
                .max(value.setScale(scale, RoundingMode.CEILING));
    return Values.exact(outer.unscaledValue());
  }

  /**
   * Text is cut to a prefix, to which Spark adds a high character. The cut may halve a surrogate
   * pair, and UTF-16 has another order from the surrogates on, so the prefix ends before those.
   */
  private static Object text(String value, int side) {
    int end = 0;
    while (end < value.length() && value.charAt(end) < Character.MIN_SURROGATE) {
      end++;
    }
    while (side > 0 && end > 0 && "?\u007F".indexOf(value.charAt(end - 1)) >= 0) {
      end--;
    }
    byte[] prefix = Bytes.utf8(value.substring(0, end)).array();
    if (side > 0) {
      prefix = Arrays.copyOf(prefix, prefix.length + 1);
      prefix[prefix.length - 1] = (byte) 0xFF;
    }
    return new Bytes(prefix);
  }

  /** Timestamps are cut to milliseconds. */
  private static @Nullable Object moment(String text, DataType type, int side) {
    Object parsed;
    try {
      parsed = ValueParser.parse(text, type, ZoneOffset.UTC);
    } catch (InlayException e) {
      return null;
    }
    long perDay = type instanceof TimestampType ? Temporals.MICROS_PER_DAY : 1;
    if (!(parsed instanceof Long count)
        || count < FIRST_SURE_DAY.toEpochDay() * perDay
        || count > Long.MAX_VALUE - MICROS_PER_MILLI) {
      return null;
    }
    if (type == SimpleType.DATE) {
      return count;
    }
    return count + side * (count < WHOLE_MINUTES_SINCE ? MICROS_PER_MINUTE : MICROS_PER_MILLI);
  }
}
