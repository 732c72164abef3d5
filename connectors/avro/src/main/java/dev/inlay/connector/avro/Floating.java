package dev.inlay.connector.avro;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Claims;
import java.util.Arrays;

/** A float or a double. */
record Floating(DataType type, int width) implements Shape {
  @Override
  public void skip(Input in) {
    in.advance(width);
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    return new Decoder(claims) {
      private double[] values = {};

      @Override
      void read(Input in) {
        int row = addRow();
        int at = in.advance(width);
        values[row] =
            width == Float.BYTES
                ? Float.intBitsToFloat(ByteCursor.intAt(in.data(), at))
                : Double.longBitsToDouble(ByteCursor.longAt(in.data(), at));
      }

      @Override
      void resize(int rows) {
        values = Arrays.copyOf(values, rows);
      }

      @Override
      Vector build() {
        return new DoubleVector(values, nulls(), size());
      }
    };
  }
}
