package dev.inlay.engine.function.kernel;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.ValueSize;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/** The loops that most functions share. All are strict. Hot functions have loops of their own. */
public final class Kernels {
  /** A row of long texts can take milliseconds, and a check for a timeout reads the clock. */
  private static final int ROWS_PER_CHECK = 16;

  private Kernels() {}

  /** Computes a long for a row in which no argument is NULL. */
  @FunctionalInterface
  public interface LongFormula {
    long apply(Inputs inputs, int row);
  }

  public static Kernel byRow(DataType type, Row.Formula formula) {
    return inputs -> {
      boolean[] nulls = inputs.nulls();
      VectorBuilder results = VectorBuilder.of(type);
      Row cursor = new Row(inputs);
      long bytes = 0;
      try {
        for (int row = 0; row < inputs.size(); row++) {
          if (row % ROWS_PER_CHECK == 0) {
            inputs.checkCancelled();
          }
          Object value = nulls != null && nulls[row] ? null : formula.apply(cursor.at(row));
          bytes += ValueSize.of(value);
          ValueSize.checkTogether(bytes);
          results.appendValue(value);
        }
      } catch (ArithmeticException | DateTimeException e) {
        throw overflow("the result", type);
      }
      return results.build();
    };
  }

  public static Kernel toLongs(LongFormula formula) {
    return inputs -> {
      boolean[] nulls = inputs.nulls();
      long[] results = new long[inputs.size()];
      for (int row = 0; row < results.length; row++) {
        if (nulls == null || !nulls[row]) {
          results[row] = formula.apply(inputs, row);
        }
      }
      return new LongVector(results, nulls, results.length);
    };
  }

  public static Kernel longs(LongUnaryOperator operator) {
    return toLongs((inputs, row) -> operator.applyAsLong(inputs.longs(0)[row]));
  }

  /** The operator also sees the junk in NULL rows, so it must not fail. */
  public static Kernel doubles(DoubleUnaryOperator operator) {
    return inputs -> {
      double[] values = inputs.doubles(0);
      double[] results = new double[inputs.size()];
      for (int row = 0; row < results.length; row++) {
        results[row] = operator.applyAsDouble(values[row]);
      }
      return new DoubleVector(results, inputs.nulls(), results.length);
    };
  }

  /** Like {@link #doubles}, for two arguments. */
  public static Kernel doublePairs(DoubleBinaryOperator operator) {
    return inputs -> {
      double[] left = inputs.doubles(0);
      double[] right = inputs.doubles(1);
      double[] results = new double[inputs.size()];
      for (int row = 0; row < results.length; row++) {
        results[row] =
            operator.applyAsDouble(left[row & inputs.mask(0)], right[row & inputs.mask(1)]);
      }
      return new DoubleVector(results, inputs.nulls(), results.length);
    };
  }

  /**
   * Runs on longs, and redoes the batch a row at a time if a value or a result does not fit one.
   */
  public static Kernel exact(DataType type, Kernel onLongs, Row.Formula onAnySize) {
    return inputs -> {
      if (inputs.isWide()) {
        return byRow(type, onAnySize).apply(inputs);
      }
      try {
        return onLongs.apply(inputs);
      } catch (ArithmeticException | DateTimeException e) {
        return byRow(type, onAnySize).apply(inputs);
      }
    };
  }

  /** Fails where an exact result is outside its type. */
  public static Kernel checked(DataType type, Kernel kernel) {
    BigInteger least = Types.minimum(type);
    BigInteger greatest = Types.maximum(type);
    boolean holdsLongs = greatest.bitLength() >= Long.SIZE - 1;
    return inputs -> {
      Vector results = kernel.apply(inputs);
      if (results instanceof LongVector longs
          && (holdsLongs || allWithin(longs, least.longValue(), greatest.longValue()))) {
        return results;
      }
      for (int row = 0; row < results.size(); row++) {
        Object value = results.get(row);
        if (value != null
            && (Values.compare(value, least) < 0 || Values.compare(value, greatest) > 0)) {
          String shown = Values.toBigDecimal(value, Types.scale(type)).toPlainString();
          throw overflow(Types.isNumber(type) ? shown : "the result", type);
        }
      }
      return results;
    };
  }

  private static boolean allWithin(LongVector longs, long least, long greatest) {
    long[] values = longs.values();
    long signs = 0;
    for (int row = 0; row < longs.size(); row++) {
      signs |= (values[row] - least) | (greatest - values[row]);
    }
    return signs >= 0;
  }

  /** Rounds the results of a floating-point kernel to REAL, if that is their type. */
  public static Kernel rounded(DataType type, Kernel kernel) {
    return type == SimpleType.REAL ? kernel.then(doubles(value -> (float) value)) : kernel;
  }

  public static InlayException overflow(String value, DataType type) {
    return new InlayException(
        ErrorCode.OVERFLOW, "Arithmetic overflow: " + value + " is out of range for " + type);
  }
}
