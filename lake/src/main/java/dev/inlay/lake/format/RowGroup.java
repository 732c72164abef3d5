package dev.inlay.lake.format;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.storage.RangeReader;

/** Consecutive rows of a file that can be read, or skipped, on their own. */
public interface RowGroup {
  long rows();

  /** What is known of a column without any request to the storage. */
  ColumnFacts facts(FileColumn column);

  /** About how much memory a column's data takes once it is decompressed. */
  long bytes(FileColumn column);

  /** Those of its bloom filters that can be asked without any request to the storage. */
  default BloomFilters cachedBloomFilters() {
    return (column, values) -> false;
  }

  /** Finds where its pages lie, as far as the file does not say. It is for a sidecar to keep. */
  default byte[] mapPages(RangeReader input) {
    return new byte[0];
  }

  /** The same rows, with what {@link #mapPages} found. */
  default RowGroup withPageMap(ByteCursor map) {
    return this;
  }

  /** The result reads its file through {@code input}, and closes that. */
  OpenRowGroup open(RangeReader input, QueryContext context);
}
