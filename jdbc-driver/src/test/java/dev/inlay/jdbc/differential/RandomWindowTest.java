package dev.inlay.jdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random window queries give the same rows as DuckDB, with and without pushdown. */
class RandomWindowTest {
  /**
   * The largest table spans several batches and blocks, and the others make frames meet the ends of
   * partitions.
   */
  @ParameterizedTest
  @CsvSource({"1, 12, 30", "2, 200, 80", "3, 17000, 3"})
  void agreesWithDuckDb(int seed, int rowCount, int queries, @TempDir Path lake)
      throws SQLException {
    RandomWindowSql sql = new RandomWindowSql(seed * 0x9E3779B97F4A7C15L);
    try (Connection duckdb =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement setup = duckdb.createStatement()) {
      setup.execute("CREATE TABLE t AS " + sql.table(rowCount));
      setup.execute("COPY t TO '" + lake.resolve("t.parquet") + "' (ROW_GROUP_SIZE 2048)");
      try (Connection pushing = DriverManager.getConnection("jdbc:inlay:" + lake + ";threads=3");
          Connection plain =
              DriverManager.getConnection("jdbc:inlay:" + lake + ";pushdown=false;threads=1")) {
        for (int i = 0; i < queries; i++) {
          String query = sql.query();
          List<String> expected = RandomQueryTest.rows(duckdb, query);
          assertThat(RandomQueryTest.rows(plain, query))
              .as("without pushdown: %s", query)
              .isEqualTo(expected);
          assertThat(RandomQueryTest.rows(pushing, query))
              .as("with pushdown: %s", query)
              .isEqualTo(expected);
        }
      }
    }
  }
}
