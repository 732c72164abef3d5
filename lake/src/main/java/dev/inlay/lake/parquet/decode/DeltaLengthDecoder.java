package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;

/** DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
final class DeltaLengthDecoder implements ValueDecoder {
  private final ByteCursor input;
  private final long[] lengths;
  private int next;

  DeltaLengthDecoder(ByteCursor input, int maxValues) {
    this.input = input;
    this.lengths = DeltaDecoder.readAll(input, maxValues);
  }

  @Override
  public BytesVector read(int count) {
    int first = claim(count);
    int[] starts = new int[count];
    int[] ends = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = input.advance(lengths[first + i]);
      ends[i] = input.position();
    }
    return new BytesVector(input.data(), starts, ends, null, count);
  }

  @Override
  public void skip(int count) {
    int first = claim(count);
    for (int i = 0; i < count; i++) {
      input.advance(lengths[first + i]);
    }
  }

  private int claim(int count) {
    Malformed.require(count <= lengths.length - next, "a page ends before its values do");
    next += count;
    return next - count;
  }
}
