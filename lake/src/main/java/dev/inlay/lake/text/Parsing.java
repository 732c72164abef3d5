package dev.inlay.lake.text;

import dev.inlay.lake.format.Segment;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses chunks one after another, and releases each when its rows have been read. */
public final class Parsing implements Segment.Cursor {
  private final Supplier<@Nullable Chunk> chunks;
  private final Runnable onClose;
  private final Function<Chunk, Records> parser;
  private @Nullable Chunk chunk;

  public Parsing(
      Supplier<@Nullable Chunk> chunks, Runnable onClose, Function<Chunk, Records> parser) {
    this.chunks = chunks;
    this.onClose = onClose;
    this.parser = parser;
  }

  static Parsing of(Chunk chunk, Function<Chunk, Records> parser) {
    Queue<Chunk> only = new ArrayDeque<>(List.of(chunk));
    return new Parsing(only::poll, () -> {}, parser);
  }

  @Override
  public @Nullable Records next() {
    while (true) {
      release();
      chunk = chunks.get();
      Records records = chunk == null ? null : parser.apply(chunk);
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
