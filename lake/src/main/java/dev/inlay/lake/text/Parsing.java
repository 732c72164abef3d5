package dev.inlay.lake.text;

import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Segment;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses chunks one after another, and releases each when its rows have been read. */
public final class Parsing implements Segment.Cursor {
  private final Supplier<@Nullable Chunk> chunks;
  private final Runnable onClose;
  private final Syntax syntax;
  private final List<FileColumn> wanted;
  private @Nullable Chunk chunk;

  public Parsing(
      Supplier<@Nullable Chunk> chunks, Runnable onClose, Syntax syntax, List<FileColumn> wanted) {
    this.chunks = chunks;
    this.onClose = onClose;
    this.syntax = syntax;
    this.wanted = wanted;
  }

  @Override
  public @Nullable Records next() {
    while (true) {
      release();
      chunk = chunks.get();
      Records records = chunk == null ? null : syntax.parse(chunk, wanted);
      if (records == null || records.rows() > 0) {
        return records;
      }
    }
  }

  @Override
  public void close() {
    release();
    onClose.run();
  }

  private void release() {
    if (chunk != null) {
      chunk.release();
      chunk = null;
    }
  }
}
