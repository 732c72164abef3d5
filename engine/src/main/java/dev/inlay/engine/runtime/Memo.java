package dev.inlay.engine.runtime;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What one execution has found out, for its other parts to use. Any thread may call it. */
public final class Memo {
  private final Map<List<Object>, Object> notes = new ConcurrentHashMap<>();

  private volatile long since = System.nanoTime();
  private volatile boolean misled;

  /** By {@link System#nanoTime}, a moment before anything here was found out. */
  public long since() {
    return since;
  }

  /** The note of this class about a subject, which is started if there is none. */
  public <T> T about(Object subject, Class<T> kind, Supplier<T> start) {
    return kind.cast(notes.computeIfAbsent(List.of(subject, kind), key -> start.get()));
  }

  public void forget(Object subject, Class<?> kind) {
    notes.remove(List.of(subject, kind));
  }

  /** Notes the failure {@code MISLED}. A writer that got one index wrong may have got all wrong. */
  public void noteMisled() {
    misled = true;
  }

  /** Whether the execution must now do without page indexes. This outlasts {@link #clear}. */
  public boolean wasMisled() {
    return misled;
  }

  /** Forgets every note, for an execution that must start again. */
  public void clear() {
    notes.clear();
    since = System.nanoTime();
  }
}
