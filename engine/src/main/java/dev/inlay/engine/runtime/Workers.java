package dev.inlay.engine.runtime;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that all of a JVM's connections share. They are daemons, and end when idle. */
public final class Workers {
  private static final int IDLE_SECONDS = 30;
  private static final int IO_THREADS = 64;
  private static final int REQUEST_THREADS = 256;

  /** Enough to evaluate the deepest plan, whatever -Xss says. Untouched pages take no memory. */
  private static final long STACK_BYTES = 64L << 20;

  private static final ThreadPoolExecutor COMPUTE =
      pool("inlay-compute-", Runtime.getRuntime().availableProcessors(), STACK_BYTES);
  private static final ExecutorService IO = pool("inlay-io-", IO_THREADS, 0);

  private static final ExecutorService REQUESTS = pool("inlay-request-", REQUEST_THREADS, 0);

  private Workers() {}

  /** One thread a core, for tasks that may wait for storage, but never for a reader of results. */
  public static ExecutorService compute() {
    return COMPUTE;
  }

  /** Whether work is waiting for a compute thread, so that one which has had a turn should go. */
  public static boolean computeIsWanted() {
    return !COMPUTE.getQueue().isEmpty();
  }

  /** For tasks that mostly wait for storage. */
  public static ExecutorService io() {
    return IO;
  }

  /** For requests over a network. They have their own threads, since the others wait for them. */
  public static ExecutorService requests() {
    return REQUESTS;
  }

  /** For brief checks. */
  public static ScheduledExecutorService timer() {
    return Timer.INSTANCE;
  }

  /** Runs a task after a while, unless the JVM ends first. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public static void later(Duration delay, Runnable task) {
    timer().schedule(() -> IO.execute(task), delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** A stack of zero bytes is the JVM's usual one. */
  private static ThreadPoolExecutor pool(String prefix, int threads, long stackBytes) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            daemons(prefix, stackBytes));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static ThreadFactory daemons(String prefix, long stackBytes) {
    AtomicInteger started = new AtomicInteger();
    return task -> new SharedThread(task, prefix + started.incrementAndGet(), stackBytes);
  }

  /** Only remote storage needs it, so it is made at first use. */
  private static final class Timer {
    static final ScheduledThreadPoolExecutor INSTANCE =
        new ScheduledThreadPoolExecutor(1, daemons("inlay-timer-", 0));

    static {
      INSTANCE.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
      INSTANCE.allowCoreThreadTimeOut(true);
      INSTANCE.setRemoveOnCancelPolicy(true);
    }
  }
}
