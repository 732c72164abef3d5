package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.FileTail;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Apache ORC. What describes a file is kept between queries. */
public final class OrcFormat implements FileFormat {
  @Override
  public List<String> extensions() {
    return List.of("orc");
  }

  @Override
  public FileContents describe(StoredFile file, QueryContext context) {
    return FileCache.get(
        file,
        OrcContents.class,
        0,
        () -> {
          try (RangeReader reader = file.open(context)) {
            return Guard.run(
                () -> Place.of(file), () -> new OrcContents(FileTail.read(file, reader, context)));
          }
        });
  }

  @Override
  public @Nullable FileContents remembered(StoredFile file) {
    return FileCache.find(file, OrcContents.class, 0);
  }
}
