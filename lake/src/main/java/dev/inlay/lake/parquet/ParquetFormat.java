package dev.inlay.lake.parquet;

import dev.inlay.engine.runtime.Counters;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.parquet.metadata.FooterReader;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Apache Parquet. Footers are kept between queries. */
public enum ParquetFormat implements FileFormat {
  INSTANCE;

  @Override
  public List<String> extensions() {
    return List.of("parquet", "parq", "pq");
  }

  @Override
  public boolean recognises(StoredFile file, Counters counters) {
    if (remembered(file) != null) {
      return true;
    }
    try (RangeReader reader = file.open(counters)) {
      return FooterReader.hasMagic(file, reader);
    }
  }

  @Override
  public FileContents describe(StoredFile file, Counters counters) {
    return FileCache.get(
        file,
        ParquetFile.class,
        0,
        () -> {
          try (RangeReader reader = file.open(counters)) {
            return new ParquetFile(file, FooterReader.read(file, reader));
          }
        });
  }

  @Override
  public @Nullable FileContents remembered(StoredFile file) {
    return FileCache.find(file, ParquetFile.class, 0);
  }
}
