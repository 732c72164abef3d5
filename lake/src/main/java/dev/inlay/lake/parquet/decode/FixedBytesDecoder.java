package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteCursor;

/** Byte strings of one length, back to back. */
final class FixedBytesDecoder implements ValueDecoder {
  private final ByteCursor input;
  private final int width;

  FixedBytesDecoder(ByteCursor input, int width) {
    this.input = input;
    this.width = width;
  }

  @Override
  public Vector read(int count) {
    int start = input.advance((long) count * width);
    int[] starts = new int[count];
    int[] ends = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = start + i * width;
      ends[i] = starts[i] + width;
    }
    return new BytesVector(input.data(), starts, ends, null, count);
  }

  @Override
  public Vector select(int span, int[] positions, int count) {
    int start = input.advance((long) span * width);
    int[] starts = new int[count];
    int[] ends = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = start + positions[i] * width;
      ends[i] = starts[i] + width;
    }
    return new BytesVector(input.data(), starts, ends, null, count);
  }

  @Override
  public void skip(int count) {
    input.advance((long) count * width);
  }
}
