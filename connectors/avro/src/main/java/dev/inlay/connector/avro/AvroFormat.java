package dev.inlay.connector.avro;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.fetch.StoredInput;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Avro's object container files. Headers are kept between queries. */
public final class AvroFormat implements FileFormat {
  @Override
  public List<String> extensions() {
    return List.of("avro");
  }

  @Override
  public FileContents describe(StoredFile file, QueryContext context) {
    return FileCache.get(file, AvroFile.class, 0, () -> read(file, context));
  }

  @Override
  public @Nullable FileContents remembered(StoredFile file) {
    return FileCache.find(file, AvroFile.class, 0);
  }

  private static AvroFile read(StoredFile file, QueryContext context) {
    try (RangeReader reader = file.open(context);
        Container container =
            new Container(new StoredInput(reader, new ByteRange(0, file.size())), 0, file.size())) {
      Header header = Header.read(container);
      long rows = container.estimateRows();
      return new AvroFile(file, header, Shapes.ofRows(header.schema()), rows);
    } catch (Malformed | InlayException | OutOfMemoryError e) {
      throw Place.of(file).explain(e);
    }
  }
}
