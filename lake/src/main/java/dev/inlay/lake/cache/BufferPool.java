package dev.inlay.lake.cache;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Byte arrays for pages. A page can be 100 MB, and a new array of that size must be zeroed and sets
 * off a collection. Idle arrays are held softly, so the pool never causes an OutOfMemoryError.
 */
public final class BufferPool {
  /**
   * Every buffer has this much room past the size asked for, so a decoder may load a whole word.
   */
  public static final int SLACK = 16;

  /** The largest size that may be asked for. */
  public static final int MAX_SIZE = 15 << 27;

  private static final int MIN_POOLED = 32 << 10;
  private static final int SIZES_PER_DOUBLING = 8;
  private static final long MAX_IDLE_BYTES =
      Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 8);

  /**
   * Oldest first. There are few, since they are the buffers of the columns that were open at once.
   */
  private static final ArrayDeque<Idle> IDLE = new ArrayDeque<>();

  private static final int MAX_IDLE_BUFFERS = 256;
  private static long idleBytes;

  private record Idle(SoftReference<byte[]> buffer, int length) {}

  private BufferPool() {}

  /** A buffer of at least {@code size} bytes, holding anything. */
  public static byte[] take(int size) {
    if (size < MIN_POOLED) {
      return new byte[size + SLACK];
    }
    byte[] reused = reuse(size + SLACK);
    if (reused != null) {
      return reused;
    }
    int step = Integer.highestOneBit(size) / SIZES_PER_DOUBLING;
    return new byte[(size + step - 1) / step * step + SLACK];
  }

  /** Hands back a buffer that nothing points into any more. */
  public static void give(byte[] buffer) {
    if (buffer.length < MIN_POOLED) {
      return;
    }
    synchronized (IDLE) {
      IDLE.addLast(new Idle(new SoftReference<>(buffer), buffer.length));
      idleBytes += buffer.length;
      while (idleBytes > MAX_IDLE_BYTES || IDLE.size() > MAX_IDLE_BUFFERS) {
        idleBytes -= IDLE.removeFirst().length();
      }
    }
  }

  /** The newest buffer that fits without much waste, since it may still be in a processor cache. */
  private static byte @Nullable [] reuse(int length) {
    synchronized (IDLE) {
      for (Iterator<Idle> newestFirst = IDLE.descendingIterator(); newestFirst.hasNext(); ) {
        Idle idle = newestFirst.next();
        if (idle.length() >= length && idle.length() - length <= length / 2) {
          newestFirst.remove();
          idleBytes -= idle.length();
          return idle.buffer().get();
        }
      }
      return null;
    }
  }
}
