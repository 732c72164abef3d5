package dev.inlay.lake.storage;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Workers;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work that waits for storage, started ahead of the thread that needs its result. */
public final class Background<T> {
  private final FutureTask<T> task;

  public Background(Callable<T> work) {
    task = new FutureTask<>(work);
    Workers.io().execute(task);
  }

  /** The result, or the work's own failure. Work that has not begun runs on this thread. */
  public T await() {
    task.run();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InlayException(ErrorCode.CANCELLED, "Interrupted while waiting for storage", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error failure) {
        throw failure;
      }
      throw new IllegalStateException(e);
    }
  }

  /** Drops the work if it has not begun. */
  public void abandon() {
    task.cancel(false);
  }
}
