package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Decoder;
import dev.inlay.connector.feather.Layout.Opener;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.format.Scaling;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Decoders of booleans, integers, decimals and floating-point numbers. */
final class Numbers {
  /** What a value takes as a {@link BigInteger}. */
  private static final long BOXED_BYTES = 96;

  private Numbers() {}

  static Decoder booleans(OpenArray array) {
    Buffer bits = array.buffer(0);
    return (rows, nulls) -> {
      long[] values = new long[rows.length];
      for (int i = 0; i < rows.length; i++) {
        values[i] = rows[i] >= 0 && bits.bit(rows[i]) ? 1 : 0;
      }
      return new LongVector(values, nulls, rows.length);
    };
  }

  static Opener integers(Integers stored) {
    return array ->
        (rows, nulls) -> new LongVector(stored.gather(array.buffer(0), rows), nulls, rows.length);
  }

  static Decoder unsignedLongs(OpenArray array) {
    Buffer data = array.buffer(0);
    return (rows, nulls) -> {
      long[] values = Integers.INT64.gather(data, rows);
      return Arrays.stream(values).allMatch(value -> value >= 0)
          ? new LongVector(values, nulls, rows.length)
          : boxed(array, rows, row -> bigInteger(data, row, Long.BYTES, false));
    };
  }

  /** Integers of 16 or 32 bytes. */
  static Opener longDecimals(int width) {
    return array ->
        (rows, nulls) -> {
          Buffer data = array.buffer(0);
          long[] values = new long[rows.length];
          boolean fits = true;
          for (int i = 0; i < rows.length && fits; i++) {
            if (rows[i] >= 0) {
              int at = data.locate((long) rows[i] * width, width);
              values[i] = ByteCursor.longAt(data.window(), at);
              for (int high = Long.BYTES; high < width; high += Long.BYTES) {
                fits &= ByteCursor.longAt(data.window(), at + high) == values[i] >> 63;
              }
            }
          }
          return fits
              ? new LongVector(values, nulls, rows.length)
              : boxed(array, rows, row -> bigInteger(data, row, width, true));
        };
  }

  /** The same values with some zeros appended, as when milliseconds become microseconds. */
  static Opener shifted(Opener exact, int digits) {
    BigInteger factor = BigInteger.TEN.pow(digits);
    return array -> {
      Decoder stored = exact.open(array);
      return (rows, nulls) -> Scaling.multiply(stored.decode(rows, nulls), factor);
    };
  }

  static Opener floating(int width) {
    Integers stored = new Integers(width, true);
    return array ->
        (rows, nulls) -> {
          Buffer data = array.buffer(0);
          double[] values = new double[rows.length];
          for (int i = 0; i < rows.length; i++) {
            long bits = rows[i] < 0 ? 0 : stored.get(data, rows[i]);
            if (width == Double.BYTES) {
              values[i] = Double.longBitsToDouble(bits);
            } else {
              values[i] =
                  width == Float.BYTES ? Float.intBitsToFloat((int) bits) : half((int) bits);
            }
          }
          return new DoubleVector(values, nulls, rows.length);
        };
  }

  /** The slow form, for values that may not fit a long. */
  static Vector boxed(OpenArray array, int[] rows, IntFunction<BigInteger> valueOfRow) {
    array.claims().add(BOXED_BYTES * rows.length);
    @Nullable BigInteger[] values = new BigInteger[rows.length];
    for (int i = 0; i < rows.length; i++) {
      values[i] = rows[i] < 0 ? null : valueOfRow.apply(rows[i]);
    }
    return new WideVector(values, rows.length).narrow();
  }

  private static BigInteger bigInteger(Buffer data, int row, int width, boolean signed) {
    int last = data.locate((long) row * width, width) + width - 1;
    byte[] highFirst = new byte[width];
    for (int i = 0; i < width; i++) {
      highFirst[i] = data.window()[last - i];
    }
    return signed ? new BigInteger(highFirst) : new BigInteger(1, highFirst);
  }

  /** Binary16, sign-extended. Its bits move to a float's places, whose exponent is 112 lower. */
  private static float half(int bits) {
    int moved = (bits & Integer.MIN_VALUE) | (bits & 0x7FFF) << 13;
    boolean isFinite = (bits & 0x7C00) != 0x7C00;
    return isFinite
        ? Float.intBitsToFloat(moved) * 0x1p112f
        : Float.intBitsToFloat(moved | 0x7F800000);
  }
}
