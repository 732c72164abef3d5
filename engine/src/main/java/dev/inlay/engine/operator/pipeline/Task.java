package dev.inlay.engine.operator.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.memory.Footprint;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One split on its way through a {@link Scheduler}: claimed, then read a batch at a time by
 * whichever thread is free. Only the thread running it calls {@link #advance}; the scheduler's lock
 * guards the rest.
 */
final class Task {
  /** A batch that waits for the reader, with the bytes counted for it. */
  record Output(Batch batch, long bytes) {}

  final Queue<Output> outputs = new ArrayDeque<>(2);

  /** Null until it is claimed, and for good if the splits had ended. */
  @Nullable Split split;

  @Nullable Throwable failure;
  boolean running;
  boolean admitted;
  boolean finished;

  private @Nullable BatchReader reader;
  private @Nullable Batch previous;

  /** The next batch of a claimed split. At its end, closes the reader and returns null. */
  @Nullable Output advance() {
    if (reader == null) {
      reader = requireNonNull(split).open();
    }
    Batch batch = reader.next();
    if (batch == null) {
      closeReader();
      return null;
    }
    long bytes = Footprint.added(batch, previous);
    previous = batch;
    return new Output(batch, bytes);
  }

  void closeReader() {
    BatchReader closing = reader;
    reader = null;
    previous = null;
    if (closing != null) {
      closing.close();
    }
  }
}
