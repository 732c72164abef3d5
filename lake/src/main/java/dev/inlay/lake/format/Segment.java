package dev.inlay.lake.format;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whole records of a streamed file, for one thread. It may be dropped without being opened. */
public interface Segment {
  long estimatedRows();

  /** About how many bytes it holds while it is open. */
  long memory();

  /** How many bytes were read to cut it, and wait in it. */
  default long heldBytes() {
    return 0;
  }

  /** What it will read when it is opened, so that remote bytes can be fetched ahead. */
  default List<ByteRange> unreadBytes() {
    return List.of();
  }

  /** The caller closes {@code input}, which is the segment's file. */
  Cursor open(RangeReader input, QueryContext context);

  /** Parses a segment, a bounded number of records at a time. */
  interface Cursor extends AutoCloseable {
    /** At least one more row, or null at the end. They can be read until the next call. */
    @Nullable ParsedRows next();

    @Override
    void close();
  }
}
