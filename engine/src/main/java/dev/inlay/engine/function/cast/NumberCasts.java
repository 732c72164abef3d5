package dev.inlay.engine.function.cast;

import dev.inlay.engine.function.kernel.Inputs;
import dev.inlay.engine.function.kernel.Kernel;
import dev.inlay.engine.function.kernel.Kernels;
import dev.inlay.engine.function.kernel.Row;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;

/** Conversions among numbers and booleans. */
public final class NumberCasts {
  /** The most digits of a power of ten that a long holds. */
  private static final int LONG_DIGITS = 18;

  /** Up to here a double holds every whole number. */
  public static final long MAX_SAFE_INTEGER = 1L << 53;

  private NumberCasts() {}

  static Kernel kernel(DataType from, DataType to) {
    if (to == SimpleType.BOOLEAN) {
      return Kernels.byRow(
          to,
          row ->
              (Types.isFloating(from) ? row.floating(0) != 0 : row.exact(0).signum() != 0)
                  ? 1L
                  : 0L);
    }
    if (Types.isFloating(from)) {
      return to == SimpleType.DOUBLE ? Kernel.IDENTITY : fromFloating(from, to);
    }
    if (Types.isFloating(to)) {
      return Kernels.rounded(to, toDouble(Types.scale(from)));
    }
    int digits = Types.scale(to) - Types.scale(from);
    Kernel rescale =
        digits >= 0 ? addDigits(digits, to) : dropDigits(-digits, RoundingMode.HALF_UP, to);
    return alwaysFits(from, to) ? rescale : Kernels.checked(to, rescale);
  }

  static boolean alwaysFits(DataType from, DataType to) {
    BigInteger greatest = Types.maximum(from).multiply(Types.powerOfTen(Types.scale(to)));
    return greatest.compareTo(Types.maximum(to).multiply(Types.powerOfTen(Types.scale(from)))) <= 0;
  }

  /** Multiplies exact values by a power of ten. */
  public static Kernel addDigits(int digits, DataType result) {
    if (digits == 0) {
      return Kernel.IDENTITY;
    }
    BigInteger factor = Types.powerOfTen(digits);
    return Kernels.exact(
        result,
        inputs -> multiply(inputs, factor.longValueExact()),
        row -> Values.exact(row.exact(0).multiply(factor)));
  }

  private static Vector multiply(Inputs inputs, long factor) {
    long[] values = inputs.longs(0);
    long[] results = new long[inputs.size()];
    for (int row = 0; row < results.length; row++) {
      results[row] = Math.multiplyExact(values[row], factor);
    }
    return new LongVector(results, inputs.nulls(), results.length);
  }

  /** Divides exact values by a power of ten. The mode is HALF_UP, DOWN, FLOOR or CEILING. */
  public static Kernel dropDigits(int digits, RoundingMode mode, DataType result) {
    Row.Formula anySize =
        row ->
            Values.exact(
                Values.toBigDecimal(row.value(0), digits).setScale(0, mode).unscaledValue());
    if (digits > LONG_DIGITS) {
      return Kernels.byRow(result, anySize);
    }
    long divisor = Types.powerOfTen(digits).longValue();
    return Kernels.exact(result, Kernels.longs(value -> divide(value, divisor, mode)), anySize);
  }

  private static long divide(long value, long divisor, RoundingMode mode) {
    long quotient = value / divisor;
    long rest = value - quotient * divisor;
    boolean away =
        switch (mode) {
          case HALF_UP -> 2 * Math.abs(rest) >= divisor;
          case FLOOR -> rest < 0;
          case CEILING -> rest > 0;
          default -> false;
        };
    return away ? quotient + Long.signum(rest) : quotient;
  }

  private static Kernel toDouble(int scale) {
    Row.Formula anySize = row -> Values.toBigDecimal(row.value(0), scale).doubleValue();
    if (scale > LONG_DIGITS) {
      return Kernels.byRow(SimpleType.DOUBLE, anySize);
    }
    double divisor = (double) Types.powerOfTen(scale).longValue();
    Kernel onLongs =
        inputs -> {
          long[] values = inputs.longs(0);
          double[] results = new double[inputs.size()];
          for (int row = 0; row < results.length; row++) {
            long value = values[row];
            // Dividing rounds correctly only if the dividend has not been rounded already.
            results[row] =
                scale == 0 || (-MAX_SAFE_INTEGER <= value && value <= MAX_SAFE_INTEGER)
                    ? (double) value / divisor
                    : BigDecimal.valueOf(value, scale).doubleValue();
          }
          return new DoubleVector(results, inputs.nulls(), results.length);
        };
    return Kernels.exact(SimpleType.DOUBLE, onLongs, anySize);
  }

  private static Kernel fromFloating(DataType from, DataType to) {
    Kernel kernel = Kernels.byRow(to, row -> fromFloating(row.floating(0), from, to));
    return to == SimpleType.REAL ? kernel : Kernels.checked(to, kernel);
  }

  private static Object fromFloating(double value, DataType from, DataType to) {
    if (to == SimpleType.REAL && Float.isFinite((float) value) == Double.isFinite(value)) {
      return (double) (float) value;
    }
    if (to == SimpleType.REAL || !Double.isFinite(value)) {
      throw Kernels.overflow(ValueText.format(value, from, ZoneOffset.UTC), to);
    }
    if (Math.abs(value) < MAX_SAFE_INTEGER && Types.isInteger(to)) {
      return (long) Math.rint(value);
    }
    boolean whole = value == Math.rint(value);
    BigDecimal number =
        whole ? new BigDecimal(value) : ValueText.shortest(value, from == SimpleType.REAL);
    return Values.exact(number.setScale(Types.scale(to), RoundingMode.HALF_UP).unscaledValue());
  }
}
