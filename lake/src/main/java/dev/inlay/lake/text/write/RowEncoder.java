package dev.inlay.lake.text.write;

import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.bytes.ByteSink;

/** Writes rows of known columns as lines of UTF-8. It keeps nothing of one file for the next. */
public interface RowEncoder {
  /** Writes what comes before a file's first row. */
  default void start(ByteSink out) {}

  /** What writes each of a batch's rows, with its line's end. */
  Appender rowsOf(Batch batch);
}
