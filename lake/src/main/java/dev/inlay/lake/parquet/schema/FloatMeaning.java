package dev.inlay.lake.parquet.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.parquet.decode.Malformed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The three widths of floating-point number. */
enum FloatMeaning implements Meaning {
  HALF,
  SINGLE,
  DOUBLE;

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
        values[i] = Float.intBitsToFloat((int) bits[i]);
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

  /** IEEE 754 binary16, sign-extended: five bits of exponent above ten of fraction. */
  private static double fromHalf(int bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }
}
