package dev.inlay.engine.runtime;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The distinct warnings of one statement, in the order in which they arose. */
public final class Warnings {
  private static final int MAX_KEPT = 100;

  private final Set<String> messages = new LinkedHashSet<>();

  public synchronized void add(String message) {
    if (messages.size() < MAX_KEPT) {
      messages.add(message);
    }
  }

  public synchronized List<String> messages() {
    return List.copyOf(messages);
  }
}
