package dev.inlay.engine.function.kernel;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import java.math.BigInteger;

/** Numbers the values of an exact type, or of REAL, in their order and without gaps. */
record Domain(DataType type, BigInteger first, BigInteger last) {
  private static final int INFINITY = Float.floatToIntBits(Float.POSITIVE_INFINITY);

  static boolean exists(DataType type) {
    return type == SimpleType.REAL || type.representation() == Representation.EXACT;
  }

  static Domain of(DataType type) {
    return type == SimpleType.REAL
        ? new Domain(type, BigInteger.valueOf(-INFINITY), BigInteger.valueOf(INFINITY + 1L))
        : new Domain(type, Types.minimum(type), Types.maximum(type));
  }

  BigInteger positionOf(Object value) {
    if (value instanceof Double real) {
      int magnitude = Math.min(Float.floatToIntBits(Math.abs(real.floatValue())), INFINITY + 1);
      return BigInteger.valueOf(real < 0 ? -magnitude : magnitude);
    }
    return Values.toBigInteger(value).max(first).min(last);
  }

  Object valueAt(BigInteger position) {
    if (type != SimpleType.REAL) {
      return Values.exact(position);
    }
    double magnitude =
        position.equals(last) ? Double.NaN : Float.intBitsToFloat(position.abs().intValue());
    return position.signum() < 0 ? -magnitude : magnitude;
  }

  /** The values between two positions, with no bound at an end of the domain. */
  Range between(BigInteger from, BigInteger to) {
    if (from.equals(to)) {
      return Range.point(valueAt(from));
    }
    return Range.closed(
        from.equals(first) ? null : valueAt(from), to.equals(last) ? null : valueAt(to));
  }
}
