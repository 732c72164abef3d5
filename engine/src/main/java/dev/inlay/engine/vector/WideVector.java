package dev.inlay.engine.vector;

import dev.inlay.engine.type.Values;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Exact values of any size, with {@code null} for NULL: the slow form that only batches with a very
 * large decimal or a very distant timestamp take.
 */
public record WideVector(@Nullable BigInteger[] values, int size) implements Vector {
  private static final int BYTES_PER_VALUE = 72;

  /** Any exact vector in this form. */
  public static WideVector widen(Vector exact) {
    if (exact instanceof WideVector wide) {
      return wide;
    }
    @Nullable BigInteger[] values = new BigInteger[exact.size()];
    for (int row = 0; row < values.length; row++) {
      Object value = exact.get(row);
      values[row] = value == null ? null : Values.toBigInteger(value);
    }
    return new WideVector(values, values.length);
  }

  /** The same values as a {@link LongVector} if they all fit one, else this. */
  public Vector narrow() {
    long[] longs = new long[size];
    boolean[] nulls = null;
    for (int row = 0; row < size; row++) {
      BigInteger value = values[row];
      if (value == null) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[row] = true;
      } else if (value.bitLength() < Long.SIZE) {
        longs[row] = value.longValue();
      } else {
        return this;
      }
    }
    return new LongVector(longs, nulls, size);
  }

  @Override
  public boolean isNull(int row) {
    return values[row] == null;
  }

  @Override
  public boolean mayHaveNulls() {
    return true;
  }

  @Override
  public @Nullable Object get(int row) {
    BigInteger value = values[row];
    return value == null ? null : Values.exact(value);
  }

  @Override
  public Vector take(int[] rows, int count) {
    @Nullable BigInteger[] taken = new BigInteger[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new WideVector(taken, count).narrow();
  }

  @Override
  public long retainedBytes() {
    return (long) BYTES_PER_VALUE * values.length;
  }
}
