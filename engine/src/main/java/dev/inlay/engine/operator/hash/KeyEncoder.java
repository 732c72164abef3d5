package dev.inlay.engine.operator.hash;

import dev.inlay.engine.vector.Vector;

/** Turns the values of one key column into words. */
interface KeyEncoder {
  /** A word for each row. The array is only to be read, and only until the next call. */
  long[] encode(Vector vector);
}
