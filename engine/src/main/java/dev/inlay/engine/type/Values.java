package dev.inlay.engine.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of boxed values, in the forms that {@link Representation} describes. */
public final class Values {
  /** Far more than a DECIMAL has digits, to leave room for padding. */
  private static final int LONGEST_NUMBER = 10 * DecimalType.MAX_PRECISION;

  private Values() {}

  /**
   * Reads a number as BigDecimal does, whose time grows with the square of the text's length.
   *
   * @throws NumberFormatException if it is not one, or is far too long for any type
   */
  public static BigDecimal parseDecimal(String text) {
    if (text.length() > LONGEST_NUMBER) {
      throw new NumberFormatException("A number of " + text.length() + " characters is too long");
    }
    return new BigDecimal(text);
  }

  /** Boxes a whole number in its one permitted form. */
  public static Object exact(BigInteger value) {
    return value.bitLength() < Long.SIZE ? (Object) value.longValue() : value;
  }

  public static BigInteger toBigInteger(Object exact) {
    return exact instanceof Long value ? BigInteger.valueOf(value) : (BigInteger) exact;
  }

  public static BigDecimal toBigDecimal(Object unscaled, int scale) {
    return unscaled instanceof Long value
        ? BigDecimal.valueOf(value, scale)
        : new BigDecimal((BigInteger) unscaled, scale);
  }

  /** Compares two values of one type. NULL, at any depth, is above every value. */
  public static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null);
    }
    if (left instanceof Long x && right instanceof Long y) {
      return Long.compare(x, y);
    }
    if (left instanceof Bytes x) {
      return x.compareTo((Bytes) right);
    }
    if (left instanceof Double x) {
      return compareDoubles(x, (Double) right);
    }
    if (left instanceof List<?> x) {
      return compareLists(x, (List<?>) right);
    }
    return toBigInteger(left).compareTo(toBigInteger(right));
  }

  /** SQL's order: the two zeros are equal, and NaN equals itself and is above every number. */
  public static int compareDoubles(double left, double right) {
    return Long.compare(orderKey(left), orderKey(right));
  }

  /** A long that orders and equals as the double does under {@link #compareDoubles}. */
  public static long orderKey(double value) {
    // Adding zero turns -0.0 into 0.0, and doubleToLongBits gives every NaN the same bits.
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  private static int compareLists(List<?> left, List<?> right) {
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = compare(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }
}
