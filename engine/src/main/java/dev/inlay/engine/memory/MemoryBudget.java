package dev.inlay.engine.memory;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/**
 * The bytes that one connection's statements may hold at once, and the folder for what does not
 * fit. All of a JVM's connections together are also bounded, by half the heap.
 */
public final class MemoryBudget {

  private static final long MEGABYTE = 1_000_000;

  private final long limit;
  private final SharedMemory shared;
  private final Path spillFolder;
  private final SpillFile.Transfer writer;
  private long reserved;

  /** The part of {@code reserved} that operators hold until they finish. */
  private long held;

  public MemoryBudget(long limit) {
    this(limit, Path.of(System.getProperty("java.io.tmpdir")));
  }

  public MemoryBudget(long limit, Path spillFolder) {
    this(limit, SharedMemory.JVM, spillFolder, SpillFile.WRITE);
  }

  MemoryBudget(long limit, SharedMemory shared, Path spillFolder, SpillFile.Transfer writer) {
    this.limit = limit;
    this.shared = shared;
    this.spillFolder = spillFolder;
    this.writer = writer;
  }

  /** What the connection can count on, which is less while others use the heap too. */
  public long share() {
    return Math.min(limit, shared.share());
  }

  /** Whether operators should spill. The other half is for growing tables, merges and scans. */
  public synchronized boolean isShort() {
    return held > limit / 2 || shared.free() < shared.limit() / 2;
  }

  SpillFile newSpillFile(LongConsumer onWrite) {
    return new SpillFile(spillFolder, writer, onWrite);
  }

  public Path spillFolder() {
    return spillFolder;
  }

  public long limit() {
    return limit;
  }

  public synchronized long reserved() {
    return reserved;
  }

  /** What the JVM can still give this connection for work that is done ahead of need. */
  public synchronized long spareInJvm() {
    return shared.spare(reserved - held);
  }

  /** Reserves the bytes if they fit under the limit. */
  public synchronized boolean tryReserve(long bytes) {
    if (bytes > limit - reserved || bytes > spareInJvm()) {
      return false;
    }
    reserve(bytes);
    return true;
  }

  /** Reserves bytes without which no progress can be made, even past the limit. */
  public synchronized void reserve(long bytes) {
    shared.lend(bytes);
    reserved += bytes;
  }

  public synchronized void release(long bytes) {
    reserve(-bytes);
  }

  /**
   * Reserves bytes for an operator's state, or fails if all such state would pass a limit by more
   * than the grace. Other reservations do not count against it: they soon end, and are not renewed
   * while memory is short.
   */
  synchronized void hold(long bytes, long grace, String purpose) {
    if (bytes - grace > limit - held) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          purpose
              + " needs more memory than memory_limit allows ("
              + describe(limit)
              + "). Raise memory_limit, or select fewer rows or columns");
    }
    if (!shared.tryResize(held, held + bytes, grace)) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          purpose
              + " needs more memory than is left of half the heap ("
              + describe(shared.limit())
              + "), which all connections share whatever their memory_limit. Give the JVM a larger heap (-Xmx)");
    }
    held += bytes;
    reserved += bytes;
  }

  synchronized void releaseHeld(long bytes) {
    shared.tryResize(held, held - bytes, 0);
    held -= bytes;
    reserved -= bytes;
  }

  private static String describe(long bytes) {
    return bytes >= MEGABYTE ? bytes / MEGABYTE + " MB" : bytes + " bytes";
  }
}
