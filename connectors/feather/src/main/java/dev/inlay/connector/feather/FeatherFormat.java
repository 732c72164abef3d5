package dev.inlay.connector.feather;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrow's IPC file format, which is Feather V2, and its stream format. */
public final class FeatherFormat implements FileFormat {
  @Override
  public List<String> extensions() {
    return List.of("feather", "arrow");
  }

  @Override
  public FileContents describe(StoredFile file, QueryContext context) {
    FeatherFile contents = FileCache.get(file, FeatherFile.class, 0, () -> read(file, context));
    if (!contents.isFinished()) {
      // The format allows it, but so ends the file of a writer that was killed.
      context.warnings().add(file.path() + " has no end-of-stream marker, and may be cut short");
    }
    return contents;
  }

  @Override
  public @Nullable FileContents remembered(StoredFile file) {
    FeatherFile contents = FileCache.find(file, FeatherFile.class, 0);
    return contents != null && contents.isFinished() ? contents : null;
  }

  private static FeatherFile read(StoredFile file, QueryContext context) {
    try {
      return new FeatherFile(file, Framing.read(file, context));
    } catch (Malformed | InlayException | OutOfMemoryError e) {
      throw Place.of(file).explain(e);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      // FlatBuffers follows offsets without checking them, but cannot leave its buffer.
      throw Place.of(file).explain(new Malformed("its metadata points outside itself", e));
    }
  }
}
