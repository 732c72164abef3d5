package dev.inlay.engine.vector;

import org.jspecify.annotations.Nullable;

/** Exact values that all fit a long. */
public record LongVector(long[] values, boolean @Nullable [] nulls, int size) implements Vector {
  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public boolean mayHaveNulls() {
    return nulls != null;
  }

  @Override
  public @Nullable Long get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public LongVector take(int[] rows, int count) {
    long[] taken = new long[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new LongVector(taken, Nulls.take(nulls, rows, count), count);
  }

  @Override
  public long retainedBytes() {
    return (long) Long.BYTES * values.length + Nulls.bytes(nulls);
  }
}
