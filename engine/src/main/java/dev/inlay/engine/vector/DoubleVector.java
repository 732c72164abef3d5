package dev.inlay.engine.vector;

import org.jspecify.annotations.Nullable;

/** Floating-point values. */
public record DoubleVector(double[] values, boolean @Nullable [] nulls, int size)
    implements Vector {
  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public boolean mayHaveNulls() {
    return nulls != null;
  }

  @Override
  public @Nullable Double get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public DoubleVector take(int[] rows, int count) {
    double[] taken = new double[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new DoubleVector(taken, Nulls.take(nulls, rows, count), count);
  }

  @Override
  public long retainedBytes() {
    return (long) Double.BYTES * values.length + Nulls.bytes(nulls);
  }
}
