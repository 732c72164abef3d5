package dev.inlay.lake.storage;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that waits for storage, started ahead of the thread that needs its result. */
public final class Background<T> {
  /** How many requests one piece of work keeps under way. */
  public static final int REQUESTS_AT_ONCE = 128;

  private final FutureTask<T> task;

  public Background(Callable<T> work) {
    this(work, Workers.io());
  }

  private Background(Callable<T> work, Executor threads) {
    task = new FutureTask<>(work);
    threads.execute(task);
  }

  /** Work that waits only for a network. */
  public static <T> Background<T> request(Callable<T> work) {
    return new Background<>(work, Workers.requests());
  }

  /**
   * Makes a request for each item, many at a time. The results and failures keep their order. A
   * failure waits for the requests under way, so that none acts after the caller has cleared up.
   * Only an interrupt cuts that wait short.
   */
  public static <I, T> List<T> map(List<I> items, Function<I, T> request) {
    if (items.size() == 1) {
      return List.of(request.apply(items.get(0)));
    }
    List<T> results = new ArrayList<>(items.size());
    Queue<Background<T>> started = new ArrayDeque<>();
    AtomicBoolean over = new AtomicBoolean();
    Function<I, T> unlessOver =
        item -> {
          if (over.get()) {
            throw new CancellationException();
          }
          return request.apply(item);
        };
    try {
      for (I item : items) {
        if (started.size() == REQUESTS_AT_ONCE) {
          results.add(started.remove().await());
        }
        started.add(request(() -> unlessOver.apply(item)));
      }
      while (!started.isEmpty()) {
        results.add(started.remove().await());
      }
      return results;
    } finally {
      over.set(true);
      started.forEach(Background::finish);
    }
  }

  /** The same for remote storage. A local disk has no round trips to save, so its go in turn. */
  public static <I, T> List<T> mapIf(boolean remote, List<I> items, Function<I, T> request) {
    return remote ? map(items, request) : items.stream().map(request).toList();
  }

  /** As {@link #map}, for requests without a result. */
  public static <I> void forEach(List<I> items, Consumer<I> request) {
    map(
        items,
        item -> {
          request.accept(item);
          return item;
        });
  }

  /**
   * Does work that must not stop half-way, such as clearing up. An interrupt closes any file that
   * its thread uses, so a new thread does it, which no busy pool can hold up. The caller stays
   * interrupted.
   */
  public static <T extends @Nullable Object> T uninterrupted(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, task -> new Thread(task, "inlay-write").start())
          .join();
    } catch (CompletionException e) {
      throw unwrapped(e);
    }
  }

  /** The same, for work without a result. */
  public static void runUninterrupted(Runnable work) {
    uninterrupted(
        () -> {
          work.run();
          return true;
        });
  }

  /** The failure of a wait for storage that was interrupted. The thread stays interrupted. */
  public static InlayException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new InlayException(ErrorCode.CANCELLED, "Interrupted while waiting for storage", cause);
  }

  /** Does the work on this thread if it has not begun. A failure is kept for {@link #await}. */
  public void takeOver() {
    task.run();
  }

  /** The result, or the work's own failure. Work that has not begun runs on this thread. */
  public T await() {
    takeOver();
    try {
      return task.get();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      throw unwrapped(e);
    }
  }

  private static RuntimeException unwrapped(Exception wrapper) {
    if (wrapper.getCause() instanceof Error failure) {
      throw failure;
    }
    return wrapper.getCause() instanceof RuntimeException failure
        ? failure
        : new IllegalStateException(wrapper);
  }

  /** Waits for the work, whose result and failure are no longer of interest. */
  public void finish() {
    takeOver();
    try {
      task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException ignored) {
      // Whoever needed the result has been told by await.
    }
  }

  /** Drops the work if it has not begun. */
  public void abandon() {
    task.cancel(false);
  }
}
