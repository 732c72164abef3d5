package dev.inlay.engine.source;

import dev.inlay.engine.vector.BatchReader;

/** The work that one thread takes at a time: a row group, for Parquet. */
public interface Split {
  /** About how many rows must be decoded. A scan that stays small is not worth a second thread. */
  long rows();

  /** About how many bytes the reader holds while it is open. */
  long memory();

  /** Opens the split, once. It holds nothing before that, so it may also be dropped unopened. */
  BatchReader open();
}
