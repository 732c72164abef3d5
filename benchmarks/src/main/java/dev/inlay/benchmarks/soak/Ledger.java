package dev.inlay.benchmarks.soak;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The soak's table. Its rows follow from their ids, and are appended in order, a batch at a time.
 * So a version of it is known by its number of rows alone.
 */
final class Ledger {
  /** Few, so that what is cached about the growing table stays well below what counts as growth. */
  static final int BATCH_ROWS = 100;

  /** The rows that it starts with. A sort of so many spills. */
  static final int FIRST_ROWS = 60_000;

  private static final int PARTITION_ROWS = 25_000;

  private volatile int begun;
  private volatile int committed;
  private final AtomicInteger vacuumsBegun = new AtomicInteger();
  private final AtomicInteger vacuumsEnded = new AtomicInteger();

  static long amount(long id) {
    return id * 7919 % 10007;
  }

  /** Unique, and in no order, so that only an index finds it quickly. */
  static String tag(long id) {
    return "entry-" + id * 48271 % Integer.MAX_VALUE;
  }

  /** A statement that starts now must see at least this many rows. */
  int committed() {
    return committed;
  }

  /** A statement that has ended cannot have seen more rows than this. */
  int begun() {
    return begun;
  }

  int vacuumsEnded() {
    return vacuumsEnded.get();
  }

  int vacuumsBegun() {
    return vacuumsBegun.get();
  }

  /** One thread at a time may write. */
  void append(Statement statement, int rows, boolean indexed) throws SQLException {
    begun = committed + rows;
    statement.execute(
        """
        COPY (SELECT id, id * 7919 %% 10007 AS amount,
                'entry-' || CAST(id * 48271 %% 2147483647 AS VARCHAR) AS tag, id / %s AS era
              FROM range(%s, %s) ids(id))
        TO 'ledger' (PARTITION_BY (era), ROW_GROUP_SIZE 10000, APPEND%s)
        """
            .formatted(PARTITION_ROWS, committed, begun, indexed ? ", INDEX (tag)" : ""));
    committed = begun;
  }

  /** Retains nothing, so a statement that runs meanwhile may lose a file. */
  void vacuum(Statement statement) throws SQLException {
    vacuumsBegun.incrementAndGet();
    statement.execute("VACUUM ledger RETAIN 0 HOURS");
    vacuumsEnded.incrementAndGet();
  }
}
