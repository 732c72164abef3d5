package dev.inlay.lake.format;

import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves exact values between units: decimals between scales, and times between precisions. */
public final class Scaling {
  private Scaling() {}

  /** Multiplies a flat exact vector by a positive factor. No product is lost to overflow. */
  public static Vector multiply(Vector exact, BigInteger factor) {
    if (factor.equals(BigInteger.ONE)) {
      return exact;
    }
    if (exact instanceof LongVector longs && factor.bitLength() < Long.SIZE) {
      long[] values = longs.values();
      long small = factor.longValue();
      long limit = Long.MAX_VALUE / small;
      long[] products = new long[longs.size()];
      boolean fits = true;
      for (int i = 0; i < products.length; i++) {
        fits &= values[i] <= limit && values[i] >= -limit;
        products[i] = values[i] * small;
      }
      if (fits) {
        return new LongVector(products, longs.nulls(), products.length);
      }
    }
    @Nullable BigInteger[] wide = Arrays.copyOf(WideVector.widen(exact).values(), exact.size());
    for (int i = 0; i < wide.length; i++) {
      wide[i] = wide[i] == null ? null : wide[i].multiply(factor);
    }
    return new WideVector(wide, wide.length).narrow();
  }

  /** Divides a flat exact vector by a positive number, rounding towards the lower. */
  public static Vector divideDown(Vector exact, long divisor) {
    if (exact instanceof LongVector longs) {
      long[] quotients = new long[longs.size()];
      Arrays.setAll(quotients, i -> Math.floorDiv(longs.values()[i], divisor));
      return new LongVector(quotients, longs.nulls(), quotients.length);
    }
    BigInteger by = BigInteger.valueOf(divisor);
    @Nullable BigInteger[] wide = Arrays.copyOf(((WideVector) exact).values(), exact.size());
    for (int i = 0; i < wide.length; i++) {
      wide[i] = wide[i] == null ? null : wide[i].subtract(wide[i].mod(by)).divide(by);
    }
    return new WideVector(wide, wide.length).narrow();
  }

  /** The quotient of a boxed exact value, or null if the division leaves a remainder. */
  public static @Nullable Object divideExactly(Object value, BigInteger factor) {
    if (factor.equals(BigInteger.ONE)) {
      return value;
    }
    BigInteger[] division = Values.toBigInteger(value).divideAndRemainder(factor);
    return division[1].signum() == 0 ? Values.exact(division[0]) : null;
  }
}
