package dev.inlay.connector.avro;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.Scaling;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * A boolean, an int or a long.
 *
 * @param factor how many of its type's units it counts: a thousand, for milliseconds
 */
record Whole(DataType type, Width width, long factor) implements Shape {
  enum Width {
    BOOLEAN,
    INT,
    LONG
  }

  @Override
  public void skip(Input in) {
    next(in);
  }

  private long next(Input in) {
    if (width == Width.BOOLEAN) {
      int truth = in.data()[in.advance(1)];
      Malformed.require((truth & ~1) == 0, "a boolean is neither true nor false");
      return truth;
    }
    long value = in.readLong();
    Malformed.require(width == Width.LONG || value == (int) value, "an int is out of range");
    return value;
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    return new Decoder(claims) {
      private long[] values = {};

      @Override
      void read(Input in) {
        int row = addRow();
        values[row] = next(in);
      }

      @Override
      void resize(int rows) {
        values = Arrays.copyOf(values, rows);
      }

      @Override
      Vector build() {
        Vector scaled =
            Scaling.multiply(new LongVector(values, nulls(), size()), BigInteger.valueOf(factor));
        Malformed.require(
            type != SimpleType.TIME || scaled instanceof LongVector,
            "a time of day is centuries long");
        return scaled;
      }
    };
  }
}
