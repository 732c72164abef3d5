package dev.inlay.engine.runtime;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Stops a statement: on request, at its deadline, or when its thread is interrupted. Every loop
 * checks it once a batch.
 */
public final class Cancellation {
  private final long startNanos = System.nanoTime();
  private final Duration timeout;
  private final AtomicBoolean cancelled;
  private final @Nullable Cancellation whole;
  private final boolean interruptible;

  /** A timeout of zero is none. */
  public Cancellation(Duration timeout) {
    this(timeout, new AtomicBoolean());
  }

  /** Obeys a flag that somebody else may set. */
  public Cancellation(Duration timeout, AtomicBoolean cancelled) {
    this(timeout, cancelled, null, true);
  }

  private Cancellation(
      Duration timeout,
      AtomicBoolean cancelled,
      @Nullable Cancellation whole,
      boolean interruptible) {
    this.interruptible = interruptible;
    this.timeout = timeout;
    this.cancelled = cancelled;
    this.whole = whole;
  }

  /** For work that nobody can stop. */
  public static Cancellation none() {
    return new Cancellation(Duration.ZERO, new AtomicBoolean(), null, false);
  }

  public void cancel() {
    cancelled.set(true);
  }

  /** For a part of the work, which stops with the whole and can also be stopped alone. */
  public Cancellation part() {
    return new Cancellation(Duration.ZERO, new AtomicBoolean(), this, false);
  }

  /** For planning, which stops with the whole, and by itself once it has taken this long. */
  public Cancellation forPlanning(Duration most) {
    return new Cancellation(most, new AtomicBoolean(), this, false);
  }

  public boolean isStopped() {
    return cancelled.get() || isLate() || (whole != null && whole.isStopped());
  }

  /** Throws if the statement should stop. */
  public void check() {
    if (whole != null) {
      whole.check();
    }
    if (interruptible && Thread.currentThread().isInterrupted()) {
      throw new InlayException(ErrorCode.CANCELLED, "The statement's thread was interrupted");
    }
    if (cancelled.get()) {
      throw new InlayException(ErrorCode.CANCELLED, "The statement was cancelled");
    }
    if (isLate()) {
      // Of the parts, only planning has a deadline of its own.
      if (whole != null) {
        throw Limit.PLANNING_TIME.exceededBy("Planning the statement");
      }
      throw new InlayException(
          ErrorCode.TIMEOUT, "The statement ran past its timeout of " + timeout.toSeconds() + " s");
    }
  }

  private boolean isLate() {
    return !timeout.isZero() && System.nanoTime() - startNanos > timeout.toNanos();
  }
}
