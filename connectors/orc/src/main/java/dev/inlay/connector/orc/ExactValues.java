package dev.inlay.connector.orc;

import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Gathers exact values as longs, until one comes that is too large for that. */
final class ExactValues {
  private final LongVector longs;
  private @Nullable BigInteger @Nullable [] wide;

  ExactValues(int count, boolean @Nullable [] nulls) {
    this.longs = new LongVector(new long[count], nulls, count);
  }

  void set(int row, long value) {
    longs.values()[row] = value;
  }

  void set(int row, BigInteger value) {
    if (value.bitLength() < Long.SIZE) {
      set(row, value.longValue());
      return;
    }
    if (wide == null) {
      wide = new BigInteger[longs.size()];
    }
    wide[row] = value;
  }

  Vector build() {
    if (wide == null) {
      return longs;
    }
    for (int row = 0; row < longs.size(); row++) {
      if (wide[row] == null && !longs.isNull(row)) {
        wide[row] = BigInteger.valueOf(longs.values()[row]);
      }
    }
    return new WideVector(wide, longs.size());
  }
}
