package dev.inlay.engine.memory;

/** The bytes that one connection's statements may hold at once. */
public final class MemoryBudget {
  private final long limit;
  private long reserved;

  /** The part of {@code reserved} that operators hold until they finish. */
  private long held;

  public MemoryBudget(long limit) {
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  public synchronized long reserved() {
    return reserved;
  }

  /** Reserves the bytes if they fit under the limit. */
  public synchronized boolean tryReserve(long bytes) {
    if (bytes > limit - reserved) {
      return false;
    }
    reserved += bytes;
    return true;
  }

  /** Reserves bytes without which no progress can be made, even past the limit. */
  public synchronized void reserve(long bytes) {
    reserved += bytes;
  }

  public synchronized void release(long bytes) {
    reserved -= bytes;
  }

  /**
   * Reserves bytes for an operator's state if all such state fits under the limit. Other
   * reservations do not count against it: they soon end, and are not renewed while memory is short.
   */
  synchronized boolean tryHold(long bytes) {
    if (bytes > limit - held) {
      return false;
    }
    held += bytes;
    reserved += bytes;
    return true;
  }

  synchronized void releaseHeld(long bytes) {
    held -= bytes;
    reserved -= bytes;
  }
}
