package dev.inlay.lake.format;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a streamed file into parts for several threads. Cutting is serial, so it must be cheap. */
public interface Segments extends AutoCloseable {
  /** The next part, or null at the end. It may wait for storage. */
  @Nullable Segment next();

  @Override
  default void close() {}

  static Segments of(List<? extends Segment> segments) {
    Iterator<? extends Segment> remaining = segments.iterator();
    return () -> remaining.hasNext() ? remaining.next() : null;
  }
}
