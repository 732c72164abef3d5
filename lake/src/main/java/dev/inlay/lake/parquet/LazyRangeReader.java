package dev.inlay.lake.parquet;

import dev.inlay.engine.runtime.Counters;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * Opens its file at the first read, so a row group that cached evidence rules out opens nothing.
 */
final class LazyRangeReader implements RangeReader {
  private final StoredFile file;
  private final Counters counters;
  private @Nullable RangeReader opened;

  LazyRangeReader(StoredFile file, Counters counters) {
    this.file = file;
    this.counters = counters;
  }

  @Override
  public void read(long position, byte[] into, int at, int length) {
    if (opened == null) {
      opened = file.open(counters);
    }
    opened.read(position, into, at, length);
  }

  @Override
  public void close() {
    if (opened != null) {
      opened.close();
      opened = null;
    }
  }
}
