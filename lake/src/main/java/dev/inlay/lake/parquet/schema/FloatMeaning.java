package dev.inlay.lake.parquet.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The three widths of floating-point number. */
enum FloatMeaning implements Meaning {
  HALF,
  SINGLE,
  DOUBLE;

  private static final int HALF_FRACTION = 10;
  private static final int SINGLE_FRACTION = 23;
  private static final int DOUBLE_FRACTION = 52;

  @Override
  public DataType type() {
    return this == DOUBLE ? SimpleType.DOUBLE : SimpleType.REAL;
  }

  @Override
  public Vector interpret(Vector stored) {
    double[] values = new double[stored.size()];
    if (stored instanceof BytesVector bytes) {
      for (int i = 0; i < values.length; i++) {
        Malformed.require(bytes.length(i) == Short.BYTES, "a FLOAT16 is not two bytes long");
        int at = bytes.starts()[i];
        values[i] = fromHalf((bytes.data()[at] & 0xFF) | (bytes.data()[at + 1] << Byte.SIZE));
      }
    } else if (this == SINGLE) {
      long[] bits = ((LongVector) stored).values();
      for (int i = 0; i < values.length; i++) {
        values[i] = fromSingle((int) bits[i]);
      }
    } else {
      long[] bits = ((LongVector) stored).values();
      for (int i = 0; i < values.length; i++) {
        values[i] = Double.longBitsToDouble(bits[i]);
      }
    }
    return new DoubleVector(values, null, values.length);
  }

  @Override
  public Vector store(Vector values) {
    double[] numbers = ((DoubleVector) values).values();
    if (this == HALF) {
      BytesBuilder stored = new BytesBuilder();
      for (int i = 0; i < values.size(); i++) {
        int half = toHalf(numbers[i]);
        stored.append(new byte[] {(byte) half, (byte) (half >> Byte.SIZE)}, 0, Short.BYTES);
      }
      return stored.build();
    }
    long[] stored = new long[values.size()];
    for (int i = 0; i < stored.length; i++) {
      stored[i] = this == SINGLE ? toSingle(numbers[i]) : Double.doubleToRawLongBits(numbers[i]);
    }
    return new LongVector(stored, null, stored.length);
  }

  @Override
  public @Nullable List<Object> storedForms(Object value) {
    double number = (Double) value;
    if (this == HALF || Double.isNaN(number)) {
      return null;
    }
    if (this == SINGLE && (float) number != number) {
      return List.of();
    }
    return number == 0 ? List.of(bits(0.0), bits(-0.0)) : List.of(bits(number));
  }

  @Override
  public Order order() {
    return this == HALF ? Order.BINARY_NUMBER : Order.SIGNED;
  }

  private long bits(double number) {
    return this == SINGLE
        ? Float.floatToRawIntBits((float) number)
        : Double.doubleToRawLongBits(number);
  }

  private static double fromSingle(int bits) {
    float number = Float.intBitsToFloat(bits);
    return Float.isNaN(number) ? widenNan(bits, SINGLE_FRACTION) : number;
  }

  private static int toSingle(double number) {
    if (Double.isNaN(number)) {
      return narrowNan(number, SINGLE_FRACTION, Integer.SIZE);
    }
    if ((float) number != number) {
      throw new ArithmeticException();
    }
    return Float.floatToRawIntBits((float) number);
  }

  /** Keeps the sign and the payload, where a cast might change them. */
  private static double widenNan(int bits, int fractionBits) {
    long payload = (bits & ((1L << fractionBits) - 1)) << (DOUBLE_FRACTION - fractionBits);
    return Double.longBitsToDouble((bits & Long.MIN_VALUE) | (0x7FFL << DOUBLE_FRACTION) | payload);
  }

  private static int narrowNan(double nan, int fractionBits, int size) {
    long bits = Double.doubleToRawLongBits(nan);
    int fractionMask = (1 << fractionBits) - 1;
    int payload = (int) (bits >> (DOUBLE_FRACTION - fractionBits)) & fractionMask;
    int sign = -1 << (size - 1);
    return (bits < 0 ? sign : 0)
        | (~sign & ~fractionMask)
        | (payload == 0 ? 1 << (fractionBits - 1) : payload);
  }

  private static int toHalf(double number) {
    if (Double.isNaN(number)) {
      return narrowNan(number, HALF_FRACTION, Short.SIZE);
    }
    double magnitude = Math.abs(number);
    int exponent = Math.max(Math.getExponent(magnitude), -14);
    // The leading one of a normal number carries into the exponent.
    int bits =
        exponent > 15
            ? 0x7C00
            : ((exponent + 14) << HALF_FRACTION)
                + (int) Math.scalb(magnitude, HALF_FRACTION - exponent);
    if (fromHalf(bits) != magnitude) {
      throw new ArithmeticException();
    }
    return Double.doubleToRawLongBits(number) < 0 ? bits | Short.MIN_VALUE : bits;
  }

  /** IEEE 754 binary16, sign-extended: five bits of exponent above ten of fraction. */
  private static double fromHalf(int bits) {
    int exponent = (bits >> HALF_FRACTION) & 0x1F;
    int fraction = bits & 0x3FF;
    if (exponent == 0x1F && fraction != 0) {
      return widenNan(bits, HALF_FRACTION);
    }
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> Double.POSITIVE_INFINITY;
          default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }
}
