package dev.inlay.engine.runtime;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that all of a JVM's connections share. They are daemons, and end when idle. */
public final class Workers {
  private static final int IDLE_SECONDS = 30;
  private static final int IO_THREADS = 64;
  private static final ExecutorService COMPUTE =
      pool("inlay-compute-", Runtime.getRuntime().availableProcessors());
  private static final ExecutorService IO = pool("inlay-io-", IO_THREADS);

  private Workers() {}

  /** One thread a core, for tasks that may wait for storage, but never for a reader of results. */
  public static ExecutorService compute() {
    return COMPUTE;
  }

  /** For tasks that mostly wait for storage. */
  public static ExecutorService io() {
    return IO;
  }

  private static ExecutorService pool(String prefix, int threads) {
    AtomicInteger started = new AtomicInteger();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread thread = new Thread(task, prefix + started.incrementAndGet());
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
