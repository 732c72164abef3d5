package dev.inlay.lake.format;

import dev.inlay.engine.vector.Vector;

/** Decodes one column of a row group. It moves only forwards, and jumps what is not selected. */
public interface ColumnReader {
  /** The selected rows. The result may borrow a buffer that the next read overwrites. */
  Vector read(Selection selection);

  /** Makes the last result, or rows taken from it, safe to keep. */
  default Vector keep(Vector borrowed) {
    return borrowed;
  }
}
