package dev.inlay.engine.memory;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The bytes that one connection's statements may hold at once, and the folder for what does not
 * fit. All of a JVM's connections together are also bounded, by half the heap.
 */
public final class MemoryBudget {
  private static final long JVM_LIMIT = Runtime.getRuntime().maxMemory() / 2;
  private static final AtomicLong JVM_HELD = new AtomicLong();

  private final long limit;
  private final Path spillFolder;
  private long reserved;

  /** The part of {@code reserved} that operators hold until they finish. */
  private long held;

  public MemoryBudget(long limit) {
    this(limit, Path.of(System.getProperty("java.io.tmpdir")));
  }

  public MemoryBudget(long limit, Path spillFolder) {
    this.limit = limit;
    this.spillFolder = spillFolder;
  }

  /** What the connection can count on, which the heap bounds too. */
  public long share() {
    return Math.min(limit, JVM_LIMIT);
  }

  /** Whether operators should spill. The other half is for growing tables, merges and scans. */
  public synchronized boolean isShort() {
    return held > limit / 2 || JVM_HELD.get() > JVM_LIMIT / 2;
  }

  Path spillFolder() {
    return spillFolder;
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
  synchronized boolean tryHold(long bytes, long grace) {
    if (bytes - grace > limit - held) {
      return false;
    }
    JVM_HELD.addAndGet(bytes);
    held += bytes;
    reserved += bytes;
    return true;
  }

  synchronized void releaseHeld(long bytes) {
    JVM_HELD.addAndGet(-bytes);
    held -= bytes;
    reserved -= bytes;
  }
}
