package dev.inlay.connector.orc;

import dev.inlay.connector.orc.stream.StreamInput;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/** Floats and doubles, which are stored as they are. */
final class FloatDecoder extends Decoder {
  private final StreamInput data;
  private final int width;

  FloatDecoder(ColumnStreams streams, int width) {
    super(streams.present());
    this.data = streams.raw(Kind.DATA);
    this.width = width;
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) {
    int stored = count;
    for (int row = 0; nulls != null && row < count; row++) {
      stored -= nulls[row] ? 1 : 0;
    }
    ByteBuffer bytes = ByteBuffer.wrap(data.take(stored * width)).order(ByteOrder.LITTLE_ENDIAN);
    double[] values = new double[count];
    for (int row = 0; row < count; row++) {
      if (!isNull(nulls, row)) {
        values[row] = width == Float.BYTES ? bytes.getFloat() : bytes.getDouble();
      }
    }
    return new DoubleVector(values, nulls, count);
  }

  @Override
  void skipValues(long count) {
    data.pass(Math.multiplyExact(count, width));
  }
}
