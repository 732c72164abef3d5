package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Little-endian numbers of four or eight bytes. */
final class PlainNumberDecoder implements ValueDecoder {
  private final ByteCursor input;
  private final int width;

  PlainNumberDecoder(ByteCursor input, int width) {
    this.input = input;
    this.width = width;
  }

  @Override
  public Vector read(int count) {
    byte[] data = input.data();
    int start = input.advance((long) count * width);
    long[] values = new long[count];
    if (width == Long.BYTES) {
      ByteBuffer.wrap(data, start, count * width)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(values);
    } else {
      for (int i = 0; i < count; i++) {
        values[i] = ByteCursor.intAt(data, start + i * Integer.BYTES);
      }
    }
    return new LongVector(values, null, count);
  }

  @Override
  public Vector select(int span, int[] positions, int count) {
    byte[] data = input.data();
    int start = input.advance((long) span * width);
    long[] values = new long[count];
    if (width == Long.BYTES) {
      for (int i = 0; i < count; i++) {
        values[i] = ByteCursor.longAt(data, start + positions[i] * Long.BYTES);
      }
    } else {
      for (int i = 0; i < count; i++) {
        values[i] = ByteCursor.intAt(data, start + positions[i] * Integer.BYTES);
      }
    }
    return new LongVector(values, null, count);
  }

  @Override
  public void skip(int count) {
    input.advance((long) count * width);
  }
}
