package dev.inlay.lake.text;

import dev.inlay.lake.format.ParsedRows;

/** The records of a chunk. */
public interface Records extends ParsedRows {
  /** Where a record starts in its chunk. */
  int start(int row);

  /** Where it ends, after its line break. */
  int end(int row);
}
