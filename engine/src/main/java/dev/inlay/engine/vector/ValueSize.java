package dev.inlay.engine.vector;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses huge values before they are made. A few characters of SQL can ask for gigabytes, which no
 * operator holds and so no memory budget sees.
 */
public final class ValueSize {
  /** What an element of a list takes while it is boxed. */
  public static final int ELEMENT_BYTES = 32;

  /** A value is copied a few times on its way into a vector. */
  private static final long HEAP_SHARE = Runtime.getRuntime().maxMemory() / 4;

  private ValueSize() {}

  /** For one value. */
  public static void check(long bytes) {
    Limit.VALUE_SIZE.check(bytes, "A computed value");
    checkTogether(bytes);
  }

  /** For one value of so many equal parts. */
  public static void check(long count, long bytesEach) {
    if (bytesEach > 0 && count > Limit.VALUE_SIZE.most() / bytesEach) {
      throw Limit.VALUE_SIZE.exceededBy("A computed value of " + count + " parts");
    }
    checkTogether(count * bytesEach);
  }

  /** For the values that one function gives for a batch of rows. */
  public static void checkTogether(long bytes) {
    if (bytes > HEAP_SHARE) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          "Computed values would take more than a quarter of the heap ("
              + HEAP_SHARE / 1_000_000
              + " MB). Make them smaller, or give the JVM a larger heap (-Xmx)");
    }
  }

  /** About what a boxed value takes. One of a fixed size counts as nothing. */
  public static long of(@Nullable Object value) {
    if (value instanceof Bytes bytes) {
      return bytes.array().length;
    }
    long total = 0;
    if (value instanceof List<?> elements) {
      for (Object element : elements) {
        total += Long.BYTES + of(element);
      }
    }
    return total;
  }
}
