package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each statement here would run for hours, or until a limit ends it with another error. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest extends LakeFixture {
  private static final String MANY =
      "(SELECT a.id * 7919 % 20011 + b.id AS n, c.word FROM numbers a, numbers b, numbers c)";

  static List<Named<String>> endless() {
    // Ordering joins compares every pair of tables, again after each step.
    StringBuilder joins = new StringBuilder("SELECT count(*) FROM numbers t0");
    for (int i = 1; i <= 1000; i++) {
      joins.append(" JOIN numbers t%d ON t%1$d.id = t%d.id + 1".formatted(i, i - 1));
    }
    return List.of(
        Named.of("cross join", "SELECT max(n) FROM " + MANY),
        Named.of("sort", "FROM " + MANY + " ORDER BY n"),
        Named.of("window", "SELECT rank() OVER (PARTITION BY word ORDER BY n) FROM " + MANY),
        Named.of(
            "recursion",
            "WITH RECURSIVE r(n) AS (SELECT id FROM numbers UNION ALL SELECT n + 1 FROM r) SELECT max(n) FROM r"),
        Named.of(
            "regular expression",
            "SELECT regexp_matches(repeat('a', 20000000 + id), '(a?a?a?a?a?a?a?a?a?a){1000}b') FROM kinds"),
        Named.of("plan", joins.toString()));
  }

  @ParameterizedTest
  @MethodSource("endless")
  void cancelStopsItAndTheStatementCanBeUsedAgain(String sql) throws Exception {
    Statement statement = connection.createStatement();
    ScheduledExecutorService canceller = Executors.newSingleThreadScheduledExecutor();
    try {
      // Repeatedly, as a cancel that comes before the execution has nothing to stop.
      canceller.scheduleWithFixedDelay(() -> cancel(statement), 200, 20, TimeUnit.MILLISECONDS);
      assertFails("57014", () -> statement.execute(sql));
    } finally {
      canceller.shutdownNow();
      assertThat(canceller.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }
    assertUsable(statement);
  }

  /** All at once, as the shortest timeout is a second. */
  @Test
  void aTimeoutStopsEachAndTheStatementCanBeUsedAgain() throws Exception {
    inParallel(
        endless().stream()
            .<Callable<Void>>map(
                sql ->
                    () -> {
                      try (Connection own = open("");
                          Statement statement = own.createStatement()) {
                        statement.setQueryTimeout(1);
                        assertFails("HYT00", () -> statement.execute(sql.getPayload()))
                            .as(sql.getName())
                            .isInstanceOf(SQLTimeoutException.class);
                        statement.setQueryTimeout(0);
                        assertUsable(statement);
                      }
                      return null;
                    })
            .toList());
  }

  private static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void assertUsable(Statement statement) throws SQLException {
    assertThat(first(statement.executeQuery("SELECT max(id + 1) FROM numbers")).getInt(1))
        .isEqualTo(NUMBERS);
  }
}
