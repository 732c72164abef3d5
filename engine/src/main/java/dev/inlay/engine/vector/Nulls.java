package dev.inlay.engine.vector;

import org.jspecify.annotations.Nullable;

/** Helpers for null flags, where a missing array means that no row is NULL. */
final class Nulls {
  private Nulls() {}

  static boolean @Nullable [] take(boolean @Nullable [] nulls, int[] rows, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] taken = new boolean[count];
    boolean any = false;
    for (int i = 0; i < count; i++) {
      taken[i] = nulls[rows[i]];
      any |= taken[i];
    }
    return any ? taken : null;
  }

  static long bytes(boolean @Nullable [] nulls) {
    return nulls == null ? 0 : nulls.length;
  }
}
