package dev.inlay.lake.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.Workers;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A listing whose files come with their descriptions. Those that are not cached are read ahead in
 * parallel, further as the scan goes on, so that one which stops early has wasted little.
 */
final class FileQueue implements AutoCloseable {
  private static final int MAX_AHEAD = 32;

  private final FileListing listing;
  private final Counters counters;
  private final Deque<Pending> ahead = new ArrayDeque<>();
  private int misses;
  private boolean listed;

  /** A file and what it holds. */
  record Described(DataFile file, FileContents contents) {}

  private record Pending(
      DataFile file, AtomicBoolean claimed, CompletableFuture<FileContents> contents) {}

  FileQueue(FileListing listing, Counters counters) {
    this.listing = listing;
    this.counters = counters;
  }

  @Nullable Described next() {
    while (!listed && ahead.size() <= Math.min(misses, MAX_AHEAD)) {
      DataFile file = listing.next();
      listed = file == null;
      if (file != null) {
        ahead.add(start(file));
      }
    }
    Pending first = ahead.poll();
    if (first == null) {
      return null;
    }
    describe(first);
    try {
      return new Described(first.file(), first.contents().join());
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    }
  }

  private Pending start(DataFile file) {
    FileContents known = file.format().remembered(file.file());
    if (known != null) {
      return new Pending(file, new AtomicBoolean(true), CompletableFuture.completedFuture(known));
    }
    Pending pending = new Pending(file, new AtomicBoolean(), new CompletableFuture<>());
    if (ahead.isEmpty()) {
      misses++;
    } else {
      misses = Math.min(MAX_AHEAD, misses + 1);
      Workers.io().execute(() -> describe(pending));
    }
    return pending;
  }

  /** Reads the description unless another thread has begun to. */
  private void describe(Pending pending) {
    if (pending.claimed().compareAndSet(false, true)) {
      try {
        pending
            .contents()
            .complete(pending.file().format().describe(pending.file().file(), counters));
      } catch (RuntimeException | Error e) {
        pending.contents().completeExceptionally(e);
      }
    }
  }

  @Override
  public void close() {
    ahead.forEach(pending -> pending.claimed().set(true));
    ahead.clear();
    listing.close();
  }
}
