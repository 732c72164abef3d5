package dev.inlay.engine.memory;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The bound on what the operators of many connections hold, and their readers borrow, together. */
final class SharedMemory {
  static final SharedMemory JVM = new SharedMemory(Runtime.getRuntime().maxMemory() / 2);

  /** A connection may always hold this much, so that the others cannot make a lookup fail. */
  private static final long ASSURED_BYTES = 1 << 20;

  private final long limit;
  private final AtomicLong lent = new AtomicLong();
  private final AtomicLong held = new AtomicLong();
  private final AtomicInteger holders = new AtomicInteger();

  SharedMemory(long limit) {
    this.limit = limit;
  }

  long limit() {
    return limit;
  }

  long free() {
    return limit - held.get();
  }

  /** Records bytes that a reader or a queue has borrowed, or repaid if they are negative. */
  void lend(long bytes) {
    lent.addAndGet(bytes);
  }

  /**
   * What a connection that has borrowed {@code own} bytes may add to them, in order to work ahead.
   * The others' loans count twice: it may use the whole limit alone, but clients that have stopped
   * reading leave about half of it between them.
   */
  long spare(long own) {
    long others = lent.get() - own;
    return Math.max(0, free() - own - 2 * others);
  }

  /** An equal part for each connection that holds anything. */
  long share() {
    return limit / Math.max(1, holders.get());
  }

  /** Changes what one connection holds, unless that would pass the limit by more than a grace. */
  boolean tryResize(long before, long after, long grace) {
    if (held.addAndGet(after - before) - grace > limit && after > Math.max(before, ASSURED_BYTES)) {
      held.addAndGet(before - after);
      return false;
    }
    holders.addAndGet(Long.signum(after) - Long.signum(before));
    return true;
  }
}
