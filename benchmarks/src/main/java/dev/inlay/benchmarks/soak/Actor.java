package dev.inlay.benchmarks.soak;

import java.sql.SQLException;

/** The user of one connection. */
interface Actor extends AutoCloseable {
  /** Does one thing, and throws if its outcome is not allowed. */
  void act() throws SQLException, InterruptedException;

  /** Called at the end of a round, before the JVM is measured. */
  default void rest() throws SQLException {}

  @Override
  void close() throws SQLException;
}
