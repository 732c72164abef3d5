package dev.inlay.lake.parquet.decode;

import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;

/** Booleans, plain or in runs. */
final class BooleanDecoder implements ValueDecoder {
  private final HybridDecoder bits;

  BooleanDecoder(HybridDecoder bits) {
    this.bits = bits;
  }

  @Override
  public Vector read(int count) {
    int[] flags = new int[count];
    bits.read(flags, 0, count);
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = flags[i] & 1;
    }
    return new LongVector(values, null, count);
  }

  @Override
  public void skip(int count) {
    bits.skip(count);
  }
}
