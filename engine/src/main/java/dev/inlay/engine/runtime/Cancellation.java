package dev.inlay.engine.runtime;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.time.Duration;

/** Stops a statement, on request or at its deadline. Every loop checks it once a batch. */
public final class Cancellation {
  private final long startNanos = System.nanoTime();
  private final Duration timeout;
  private volatile boolean cancelled;

  /** A timeout of zero is none. */
  public Cancellation(Duration timeout) {
    this.timeout = timeout;
  }

  public void cancel() {
    cancelled = true;
  }

  /** Throws if the statement should stop. */
  public void check() {
    if (cancelled) {
      throw new InlayException(ErrorCode.CANCELLED, "The statement was cancelled");
    }
    if (!timeout.isZero() && System.nanoTime() - startNanos > timeout.toNanos()) {
      throw new InlayException(
          ErrorCode.TIMEOUT, "The statement ran past its timeout of " + timeout.toSeconds() + " s");
    }
  }
}
