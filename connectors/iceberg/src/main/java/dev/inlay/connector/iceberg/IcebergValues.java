package dev.inlay.connector.iceberg;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Turns the values of Iceberg's library into Inlay's boxed ones, and back. */
public final class IcebergValues {
  private static final long NANOS_PER_MICRO = 1000;

  /** A count of hours would overflow an int soon after this. */
  private static final long FARTHEST_MICROS = 1L << 62;

  private IcebergValues() {}

  /** The result is the same before and after a promotion of the type. */
  public static Object box(Type type, Object value) {
    if (value instanceof Integer || value instanceof Long) {
      long whole = ((Number) value).longValue();
      return type.typeId() == Type.TypeID.TIME ? whole * NANOS_PER_MICRO : whole;
    }
    if (value instanceof Float || value instanceof Double) {
      return ((Number) value).doubleValue();
    }
    if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    if (value instanceof BigDecimal decimal) {
      return Values.exact(decimal.unscaledValue());
    }
    if (value instanceof UUID uuid) {
      return new Bytes(UUIDUtil.convert(uuid));
    }
    if (value instanceof CharSequence text) {
      return Bytes.utf8(text.toString());
    }
    return new Bytes(
        value instanceof byte[] bytes ? bytes : ByteBuffers.toByteArray((ByteBuffer) value));
  }

  /** A bound as manifests store it. Null if its length does not fit the type, or it is NaN. */
  static @Nullable Object ofBound(Type type, byte[] bound) {
    int length = bound.length;
    return switch (type.typeId()) {
      case STRING, BINARY, FIXED, UUID -> new Bytes(bound);
      case DECIMAL -> length == 0 ? null : Values.exact(new BigInteger(bound));
      case BOOLEAN -> decodeIf(length == 1, type, bound);
      case INTEGER, DATE, FLOAT -> decodeIf(length == Integer.BYTES, type, bound);
      case LONG, DOUBLE -> decodeIf(length == Integer.BYTES || length == Long.BYTES, type, bound);
      case TIME, TIMESTAMP, TIMESTAMP_NANO -> decodeIf(length == Long.BYTES, type, bound);
      default -> null;
    };
  }

  /** The input of a partition transform. Null if the type has no such value. */
  public static @Nullable Object unbox(Type type, Object value) {
    if (type instanceof Types.DecimalType decimal) {
      return Values.toBigDecimal(value, decimal.scale());
    }
    if (value instanceof Long whole) {
      return switch (type.typeId()) {
        case INTEGER, DATE -> whole == whole.intValue() ? whole.intValue() : null;
        case TIME -> whole % NANOS_PER_MICRO == 0 ? whole / NANOS_PER_MICRO : null;
        case TIMESTAMP -> whole > -FARTHEST_MICROS && whole < FARTHEST_MICROS ? whole : null;
        case LONG, TIMESTAMP_NANO -> whole;
        default -> null;
      };
    }
    if (value instanceof Bytes bytes) {
      return switch (type.typeId()) {
        case STRING -> Bytes.utf8(bytes.toString()).equals(bytes) ? bytes.toString() : null;
        case UUID -> bytes.length() == 2 * Long.BYTES ? UUIDUtil.convert(bytes.array()) : null;
        default -> ByteBuffer.wrap(bytes.array());
      };
    }
    return null;
  }

  private static @Nullable Object decodeIf(boolean fits, Type type, byte[] bound) {
    Object value =
        fits ? box(type, Conversions.fromByteBuffer(type, ByteBuffer.wrap(bound))) : null;
    return value instanceof Double number && number.isNaN() ? null : value;
  }
}
