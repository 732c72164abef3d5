package dev.inlay.console.serve;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Bounds a write to a channel, which has no timeout of its own. */
final class Deadline {
  @FunctionalInterface
  interface Write {
    void run() throws IOException;
  }

  private final Thread writer = Thread.currentThread();
  private boolean ended;
  private boolean passed;

  private Deadline() {}

  /** Interrupts the write if it takes longer, which closes its channel and makes it fail. */
  @SuppressWarnings("FutureReturnValueIgnored") // Interrupting cannot fail.
  static void within(Duration time, Write write) throws IOException {
    Deadline deadline = new Deadline();
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    late.thenRun(deadline::pass);
    late.completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS);
    try {
      write.run();
    } finally {
      deadline.end();
      // Not cancel, after which older updates of Java 17 keep the timer until due (JDK-8303742).
      late.complete(false);
    }
  }

  private synchronized void pass() {
    if (!ended) {
      passed = true;
      writer.interrupt();
    }
  }

  private synchronized void end() {
    ended = true;
    if (passed) {
      Thread.interrupted();
    }
  }
}
