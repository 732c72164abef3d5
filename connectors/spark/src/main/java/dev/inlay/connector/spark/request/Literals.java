package dev.inlay.connector.spark.request;

import dev.inlay.connector.spark.column.Nanoseconds;
import dev.inlay.connector.spark.column.SparkTypes;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Values;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns Spark's literals into values of a column. */
final class Literals {
  /** Only this spelling equals, and orders as, the text that Spark sees. */
  private static final Pattern CANONICAL_UUID =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private Literals() {}

  /**
   * The least of the column's values that Spark sees as the literal. Null if the two would compare
   * in another way than Spark's, as under a collation, which is part of the literal's type.
   */
  static @Nullable Constant of(Literal<?> literal, DataType type, SparkTypes types) {
    if (type == SimpleType.NULL || !literal.dataType().equals(types.of(type))) {
      return null;
    }
    Object value = literal.value();
    if (value == null) {
      return new Constant(null, type);
    }
    if (types.isSpelledOut(type)) {
      return type == SimpleType.UUID && CANONICAL_UUID.matcher(value.toString()).matches()
          ? new Constant(ValueParser.parse(value.toString(), type, ZoneOffset.UTC), type)
          : null;
    }
    return new Constant(boxed(value, type), type);
  }

  /** Dates and timestamps arrive as Spark counts them, so no calendar or zone comes between. */
  private static Object boxed(Object value, DataType type) {
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (value instanceof UTF8String text) {
      return new Bytes(text.getBytes());
    }
    if (value instanceof byte[] bytes) {
      return new Bytes(bytes);
    }
    if (value instanceof Decimal decimal) {
      return Values.exact(
          decimal.toJavaBigDecimal().setScale(((DecimalType) type).scale()).unscaledValue());
    }
    if (type.representation() == Representation.FLOATING) {
      return ((Number) value).doubleValue();
    }
    long count = ((Number) value).longValue();
    return Nanoseconds.areIn(type)
        ? Values.exact(
            BigInteger.valueOf(count).multiply(BigInteger.valueOf(Nanoseconds.PER_MICROSECOND)))
        : count;
  }
}
