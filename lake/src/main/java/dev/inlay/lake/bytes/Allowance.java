package dev.inlay.lake.bytes;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.memory.MemoryBudget;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that decoding may take on a file's word. A few bytes can claim gigabytes, and the heap
 * is somebody else's, so each such size is put to an allowance before anything is allocated.
 */
public final class Allowance {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** Some writers make pages of 100 MB, which a low memory_limit should not make unreadable. */
  private static final long ALWAYS_WITHIN_LIMIT = 256 << 20;

  private static final long MEGABYTE = 1_000_000;

  private final long limit;
  private final AtomicLong held = new AtomicLong();

  private Allowance(long limit) {
    this.limit = limit;
  }

  /** For one row group of a statement. */
  public static Allowance of(MemoryBudget budget) {
    return new Allowance(Math.max(budget.limit(), ALWAYS_WITHIN_LIMIT));
  }

  /** For work that only the heap bounds. */
  public static Allowance ofHeap() {
    return new Allowance(Long.MAX_VALUE);
  }

  /** Whether a structure that a scan can do without is small enough to be read. */
  public static boolean spares(long bytes) {
    return bytes <= HEAP / 8;
  }

  /**
   * Fails unless something of this size may be allocated beside what is held. {@code what} is the
   * subject of the message, to which the caller adds the place.
   */
  public void check(long bytes, String what) {
    if (bytes > HEAP / 2) {
      throw refusal(what, bytes, "which is over half the heap. Give the JVM a larger one (-Xmx)");
    }
    if (bytes > limit) {
      throw refusal(what, bytes, "which is more than memory_limit allows");
    }
    if (bytes > HEAP / 4 * 3 - held.get()) {
      throw refusal(
          what,
          bytes,
          "which the other columns do not leave. Select fewer, or give the JVM a larger heap (-Xmx)");
    }
  }

  /** Checks the growth of something that lasts as long as the allowance, and counts it. */
  public void grow(long from, long to, String what) {
    held.addAndGet(-from);
    check(to, what);
    held.addAndGet(to);
  }

  private static InlayException refusal(String what, long bytes, String reason) {
    return new InlayException(
        ErrorCode.OUT_OF_MEMORY, what + " needs " + bytes / MEGABYTE + " MB of memory, " + reason);
  }
}
