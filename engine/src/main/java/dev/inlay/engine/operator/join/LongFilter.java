package dev.inlay.engine.operator.join;

import dev.inlay.engine.vector.LongVector;

/** Tells the longs that may be in a set from those that are not. */
interface LongFilter {
  /** Writes the rows that are not NULL and may be in the set, and returns how many there are. */
  int select(LongVector column, int[] into);
}
