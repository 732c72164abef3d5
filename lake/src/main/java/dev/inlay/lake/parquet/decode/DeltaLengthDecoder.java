package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;

/** DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
final class DeltaLengthDecoder implements ValueDecoder {
  private final ByteCursor input;
  private final long[] lengths;
  private int next;

  /** {@code width} is the length that every value must have, or zero. */
  DeltaLengthDecoder(ByteCursor input, int width, int maxValues) {
    this.input = input;
    this.lengths = DeltaDecoder.readAll(input, maxValues);
    Malformed.require(
        width == 0 || Arrays.stream(lengths).allMatch(length -> length == width),
        "a value does not have its column's length");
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
