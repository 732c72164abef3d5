package dev.inlay.benchmarks.soak;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;

/** Appends to the ledger, and now and then optimises or vacuums it. None of that may fail. */
final class Writer implements Actor {
  private static final long PAUSE_MILLIS = 200;
  private static final int STEPS_PER_OPTIMIZE = 4;
  private static final int STEPS_PER_VACUUM = 9;

  private final Connection connection;
  private final Ledger ledger;
  private final Consumer<Event> count;
  private int step;

  Writer(String url, Ledger ledger, Consumer<Event> count) throws SQLException {
    this.connection = DriverManager.getConnection(url);
    this.ledger = ledger;
    this.count = count;
    try (Statement statement = connection.createStatement()) {
      ledger.append(statement, Ledger.FIRST_ROWS, true);
    }
  }

  @Override
  public void act() throws SQLException, InterruptedException {
    try (Statement statement = connection.createStatement()) {
      ledger.append(statement, Ledger.BATCH_ROWS, step % 2 == 0);
      count.accept(Event.APPENDED);
      if (step % STEPS_PER_OPTIMIZE == 0) {
        // An order rewrites the partitions that lack it, and the indexes have to follow.
        String order = step % (2 * STEPS_PER_OPTIMIZE) == 0 ? "" : " ORDER BY amount";
        statement.execute("OPTIMIZE ledger" + order + " (ROW_GROUP_SIZE 10000)");
        count.accept(Event.OPTIMIZED);
      }
      if (step % STEPS_PER_VACUUM == 0) {
        ledger.vacuum(statement);
        count.accept(Event.VACUUMED);
      }
    }
    step++;
    Thread.sleep(PAUSE_MILLIS);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
