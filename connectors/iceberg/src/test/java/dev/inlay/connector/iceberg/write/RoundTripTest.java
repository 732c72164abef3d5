package dev.inlay.connector.iceberg.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Queries;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What COPY writes, as our own reader sees it. */
class RoundTripTest extends InWarehouse {
  private static final String DAYS =
      "SELECT range AS id, DATE '2024-02-28' + CAST(range AS INTEGER) AS placed FROM range(3)";

  @Test
  void forPicksTheDaysOfADatePartition() throws SQLException {
    warehouse.copy(DAYS, "t", "PARTITION_BY (placed)");
    assertThat(warehouse.query("SELECT id FROM t FOR '2024-02-29'")).containsExactly("1");
    assertThat(warehouse.query("EXPLAIN FROM t FOR TIMESTAMP AS OF '9000-01-01'").get(0))
        .contains("version=" + warehouse.load("t").currentSnapshot().snapshotId());
  }

  @Test
  void aBucketTakesANewTableAnAppendAndAnOverwrite() throws SQLException {
    FakeBucket bucket = new FakeBucket(1 << 10).writable().put("readme.txt", new byte[1]);
    try (Queries remote = new Queries(bucket.location() + ";write=true")) {
      String copy = "COPY (" + DAYS + ") TO 't' (FORMAT iceberg, %s)";
      for (String option : List.of("PARTITION_BY (placed)", "APPEND", "OVERWRITE")) {
        remote.statement().execute(copy.formatted(option));
        assertThat(remote.rows("SELECT count(*) FROM t"))
            .containsExactly(option.equals("APPEND") ? "6" : "3");
      }
      assertThat(remote.rows("SELECT operation FROM table_history('t')"))
          .containsExactly("append", "append", "overwrite");
      assertThat(bucket.get("t/metadata/version-hint.text")).isNotNull();
    }
  }
}
