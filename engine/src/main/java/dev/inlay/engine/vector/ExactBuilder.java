package dev.inlay.engine.vector;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link LongVector}, or a {@link WideVector} once any value needs one. */
final class ExactBuilder extends VectorBuilder {
  private long[] values = {};
  private @Nullable BigInteger @Nullable [] oversized;

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
    if (oversized != null) {
      oversized = Arrays.copyOf(oversized, rows);
    }
  }

  @Override
  void copy(Vector flat, int row, int at) {
    if (flat instanceof LongVector longs) {
      values[at] = longs.values()[row];
    } else {
      set(requireNonNull(flat.get(row)), at);
    }
  }

  @Override
  void copyAll(Vector flat, int at) {
    System.arraycopy(((LongVector) flat).values(), 0, values, at, flat.size());
  }

  @Override
  void set(Object value, int at) {
    if (value instanceof Long small) {
      values[at] = small;
      return;
    }
    if (oversized == null) {
      oversized = new BigInteger[values.length];
    }
    oversized[at] = (BigInteger) value;
  }

  @Override
  Vector finish(boolean @Nullable [] nullFlags, int rows) {
    LongVector longs = new LongVector(values, nullFlags, rows);
    if (oversized == null) {
      return longs;
    }
    WideVector wide = WideVector.widen(longs);
    for (int row = 0; row < rows; row++) {
      if (oversized[row] != null) {
        wide.values()[row] = oversized[row];
      }
    }
    return wide;
  }
}
