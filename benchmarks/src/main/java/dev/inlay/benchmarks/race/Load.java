package dev.inlay.benchmarks.race;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A connection that repeats a query without pause, on a thread of its own, until it is closed. */
public final class Load implements AutoCloseable {
  private final AtomicInteger answers = new AtomicInteger();
  private final CompletableFuture<Void> work;
  private volatile boolean closed;

  public Load(Connection connection, String sql) {
    work =
        CompletableFuture.runAsync(
            () -> repeat(connection, sql), task -> new Thread(task, "load").start());
  }

  public int answers() {
    return answers.get();
  }

  /** Waits for the query under way, and throws if any failed. */
  @Override
  public void close() {
    closed = true;
    work.join();
  }

  private void repeat(Connection connection, String sql) {
    try {
      while (!closed) {
        Answer.fetch(connection, sql);
        answers.incrementAndGet();
      }
    } catch (SQLException e) {
      throw new IllegalStateException(sql + " failed", e);
    }
  }
}
