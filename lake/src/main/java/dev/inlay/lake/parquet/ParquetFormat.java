package dev.inlay.lake.parquet;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.parquet.metadata.Footer;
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
  public boolean recognises(StoredFile file, QueryContext context) {
    if (remembered(file) != null) {
      return true;
    }
    if (file.storage().isRemote() && hasSoundFooter(file, context)) {
      return true;
    }
    try (RangeReader reader = file.open(context)) {
      return FooterReader.hasMagic(file, reader);
    }
  }

  @Override
  public FileContents describe(StoredFile file, QueryContext context) {
    return FileCache.get(
        file,
        ParquetFile.class,
        0,
        () -> {
          try (RangeReader reader = file.open(context)) {
            return new ParquetFile(
                file,
                file.storage().isRemote()
                    ? fetchFooter(file, reader, context)
                    : FooterReader.read(file, reader));
          }
        });
  }

  @Override
  public boolean cutsStructs() {
    return true;
  }

  @Override
  public @Nullable FileContents remembered(StoredFile file) {
    return FileCache.find(file, ParquetFile.class, 0);
  }

  /** The footer will be needed anyway, so this saves a request for the magic. */
  private boolean hasSoundFooter(StoredFile file, QueryContext context) {
    try {
      describe(file, context);
      return true;
    } catch (InlayException e) {
      if (e.code() != ErrorCode.CORRUPT_FILE && e.code() != ErrorCode.UNSUPPORTED) {
        throw e;
      }
      return false;
    }
  }

  private static Footer fetchFooter(StoredFile file, RangeReader reader, QueryContext context) {
    Tail tail = Tail.fetch(file, reader);
    Footer footer = FooterReader.read(file, tail.after(reader));
    footer.startOfIndexes().ifPresent(start -> tail.cacheFrom(start, file));
    tail.keepIfWhole(file, context);
    return footer;
  }
}
