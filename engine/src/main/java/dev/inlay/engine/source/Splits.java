package dev.inlay.engine.source;

import org.jspecify.annotations.Nullable;

/** The pieces of one scan, in the table's order unless the request names another. */
public interface Splits extends AutoCloseable {
  /** The next piece, or null at the end. It may wait for storage. One thread calls it at a time. */
  @Nullable Split next();

  /** Stops the work done ahead. Called once every reader of these splits is closed. */
  @Override
  void close();
}
