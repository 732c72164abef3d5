package dev.inlay.engine.vector;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of batches. Used by one thread at a time, though not always the same one. */
public interface BatchReader extends AutoCloseable {
  /** The next batch, which is never empty, or null at the end. */
  @Nullable Batch next();

  /** Releases what the reader holds. It may be called early, and more than once. */
  @Override
  void close();

  static BatchReader of(List<Batch> batches) {
    Iterator<Batch> remaining = batches.stream().filter(batch -> batch.size() > 0).iterator();
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        return remaining.hasNext() ? remaining.next() : null;
      }

      @Override
      public void close() {}
    };
  }
}
