package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;

/** DELTA_BYTE_ARRAY: each value as how much it shares with the one before, and the rest. */
public final class DeltaBytesDecoder implements ValueDecoder {
  private static final int SKIP_STEP = 256;

  private final long[] prefixLengths;
  private final DeltaLengthDecoder suffixes;
  private final int width;
  private int next;
  private byte[] previous = {};

  /** {@code width} is the length that every value must have, or zero. */
  DeltaBytesDecoder(ByteCursor input, int width, int maxValues) {
    this.width = width;
    prefixLengths = DeltaDecoder.readAll(input, maxValues);
    suffixes = new DeltaLengthDecoder(input, 0, maxValues);
  }

  /** Carries on from the last value of the page before, as parquet-mr did before 1.8.0. */
  public void follow(DeltaBytesDecoder earlier) {
    previous = earlier.previous;
  }

  @Override
  public Vector read(int count) {
    Malformed.require(count <= prefixLengths.length - next, "a page ends before its values do");
    BytesVector rests = suffixes.read(count);
    byte[] data = new byte[totalLength(rests)];
    int[] starts = new int[count];
    int[] ends = new int[count];
    int at = 0;
    for (int i = 0; i < count; i++) {
      int shared = (int) prefixLengths[next++];
      System.arraycopy(i == 0 ? previous : data, i == 0 ? 0 : starts[i - 1], data, at, shared);
      System.arraycopy(rests.data(), rests.starts()[i], data, at + shared, rests.length(i));
      starts[i] = at;
      at += shared + rests.length(i);
      ends[i] = at;
    }
    if (count > 0) {
      previous = Arrays.copyOfRange(data, starts[count - 1], at);
    }
    return new BytesVector(data, starts, ends, null, count);
  }

  @Override
  public void skip(int count) {
    for (; count > 0; count -= SKIP_STEP) {
      read(Math.min(count, SKIP_STEP));
    }
  }

  private int totalLength(BytesVector rests) {
    long total = 0;
    long length = previous.length;
    for (int i = 0; i < rests.size(); i++) {
      long shared = prefixLengths[next + i];
      Malformed.require(
          shared >= 0 && shared <= length, "a value shares more than the one before it holds");
      length = shared + rests.length(i);
      Malformed.require(width == 0 || length == width, "a value does not have its column's length");
      total += length;
    }
    Allowance.ofHeap().check(total, "a batch of values");
    Malformed.require(total < Integer.MAX_VALUE - Long.BYTES, "a batch of values exceeds 2 GB");
    return (int) total;
  }
}
