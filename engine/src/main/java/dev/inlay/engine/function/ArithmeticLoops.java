package dev.inlay.engine.function;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Inputs;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.math.BigInteger;

/** The binary operators on each representation. */
final class ArithmeticLoops {
  private ArithmeticLoops() {}

  /**
   * Throws ArithmeticException on overflow or a zero divisor, perhaps only in the junk of a NULL
   * row.
   */
  static Vector onLongs(Arithmetic operator, Inputs inputs) {
    long[] left = inputs.longs(0);
    long[] right = inputs.longs(1);
    int leftMask = inputs.mask(0);
    int rightMask = inputs.mask(1);
    boolean[] nulls = inputs.nulls();
    long[] results = new long[inputs.size()];
    switch (operator) {
      case ADD -> {
        for (int row = 0; row < results.length; row++) {
          results[row] = Math.addExact(left[row & leftMask], right[row & rightMask]);
        }
      }
      case SUBTRACT -> {
        for (int row = 0; row < results.length; row++) {
          results[row] = Math.subtractExact(left[row & leftMask], right[row & rightMask]);
        }
      }
      case MULTIPLY -> {
        for (int row = 0; row < results.length; row++) {
          results[row] = Math.multiplyExact(left[row & leftMask], right[row & rightMask]);
        }
      }
      default -> {
        for (int row = 0; row < results.length; row++) {
          long x = left[row & leftMask];
          long y = nulls != null && nulls[row] ? 1 : right[row & rightMask];
          results[row] =
              operator == Arithmetic.REMAINDER ? x % y : y == -1 ? Math.negateExact(x) : x / y;
        }
      }
    }
    return new LongVector(results, nulls, results.length);
  }

  static BigInteger onAnySize(Arithmetic operator, BigInteger left, BigInteger right) {
    return switch (operator) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      default -> {
        if (right.signum() == 0) {
          throw divisionByZero();
        }
        yield operator == Arithmetic.REMAINDER ? left.remainder(right) : left.divide(right);
      }
    };
  }

  static Vector onDoubles(Arithmetic operator, Inputs inputs) {
    double[] left = inputs.doubles(0);
    double[] right = inputs.doubles(1);
    int leftMask = inputs.mask(0);
    int rightMask = inputs.mask(1);
    double[] results = new double[inputs.size()];
    for (int row = 0; row < results.length; row++) {
      double x = left[row & leftMask];
      double y = right[row & rightMask];
      if (operator == Arithmetic.ADD) {
        results[row] = x + y;
      } else if (operator == Arithmetic.SUBTRACT) {
        results[row] = x - y;
      } else if (operator == Arithmetic.MULTIPLY) {
        results[row] = x * y;
      } else {
        results[row] = operator == Arithmetic.DIVIDE ? x / y : x % y;
      }
    }
    return new DoubleVector(results, inputs.nulls(), results.length);
  }

  /** Decimals divide as doubles, but stay exact in refusing zero. */
  static Vector divideDecimals(Inputs inputs) {
    Vector quotients = onDoubles(Arithmetic.DIVIDE, inputs);
    double[] divisors = inputs.doubles(1);
    for (int row = 0; row < inputs.size(); row++) {
      if (divisors[row & inputs.mask(1)] == 0 && !quotients.isNull(row)) {
        throw divisionByZero();
      }
    }
    return quotients;
  }

  private static InlayException divisionByZero() {
    return new InlayException(ErrorCode.DIVISION_BY_ZERO, "Division by zero");
  }
}
