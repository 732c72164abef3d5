package dev.inlay.engine.runtime;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs recursive work on a thread whose stack holds all that the limits on statements allow, since
 * an application's thread may have only half a megabyte. The caller waits meanwhile.
 */
public final class DeepStack {
  /** Address space, of which only the pages that are reached take memory. */
  private static final long STACK_BYTES = 256L << 20;

  private static final int IDLE_SECONDS = 5;
  private static final ExecutorService THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          DeepThread::new);

  private DeepStack() {}

  /** Gives the work's result or throws its failure. An interrupt reaches the work, and is kept. */
  public static <T extends @Nullable Object> T call(Supplier<T> work) {
    if (isCurrent()) {
      return work.get();
    }
    Job<T> job = new Job<>(work);
    THREADS.execute(job);
    return job.await();
  }

  public static boolean isCurrent() {
    return Thread.currentThread() instanceof DeepThread;
  }

  private static final class DeepThread extends SharedThread {
    DeepThread(Runnable task) {
      super(task, "inlay-deep-stack", STACK_BYTES);
    }
  }

  private static final class Job<T extends @Nullable Object> implements Runnable {
    private final Supplier<T> work;
    private final Semaphore done = new Semaphore(0);
    private @Nullable Thread runner;
    private boolean interrupted;
    private @Nullable T result;
    private @Nullable Throwable failure;

    Job(Supplier<T> work) {
      this.work = work;
    }

    @Override
    public void run() {
      runOn(Thread.currentThread());
      try {
        result = work.get();
      } catch (RuntimeException | Error e) {
        failure = e;
      } finally {
        runOn(null);
        done.release();
      }
    }

    @SuppressWarnings("NullAway") // The result is null only if the work's type allows that.
    T await() {
      try {
        done.acquire();
      } catch (InterruptedException e) {
        interrupt();
        done.acquireUninterruptibly();
        Thread.currentThread().interrupt();
      }
      if (failure instanceof RuntimeException exception) {
        throw exception;
      }
      if (failure instanceof Error error) {
        throw error;
      }
      return result;
    }

    private synchronized void runOn(@Nullable Thread thread) {
      runner = thread;
      if (interrupted) {
        interrupt();
      }
    }

    private synchronized void interrupt() {
      interrupted = true;
      if (runner != null) {
        runner.interrupt();
      }
    }
  }
}
