package dev.inlay.engine.operator.pipeline;

import java.util.concurrent.atomic.AtomicLong;

/** The rows that one operator returned, and the time that all threads spent in it alone. */
public final class Profile {
  private final AtomicLong rows = new AtomicLong();
  private final AtomicLong nanos;

  public Profile() {
    this(new AtomicLong());
  }

  private Profile(AtomicLong nanos) {
    this.nanos = nanos;
  }

  /** A profile that adds to this one's time, but not to its rows. */
  Profile timeOnly() {
    return new Profile(nanos);
  }

  public long rows() {
    return rows.get();
  }

  public long nanos() {
    return nanos.get();
  }

  public void addRows(long count) {
    rows.addAndGet(count);
  }

  public void addTimeSince(long startNanos) {
    nanos.addAndGet(System.nanoTime() - startNanos);
  }
}
