package dev.inlay.lake.format;

import dev.inlay.engine.runtime.QueryContext;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows of one file that its table no longer has. */
public interface Deletions {
  Deletions NONE = (group, firstRow) -> null;

  /** Those in the row group that starts at a row of the file, or null if there are surely none. */
  @Nullable InGroup in(RowGroup group, long firstRow);

  /** The deleted rows of one row group. */
  interface InGroup {
    /** How many, or {@link ColumnFacts#UNKNOWN_COUNT} if only reading can tell. */
    long count();

    /** Counted from the group's first row. This may read. */
    BitSet rows(QueryContext context);
  }
}
