package dev.inlay.jdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random joins and subqueries give DuckDB's rows, with pushdown and without. */
class RandomJoinTest {
  private static final int STATEMENTS_PER_LAKE = 40;

  /** {@code -Dinlay.lakes=100} searches for longer. */
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.lakes", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithDuckDb(int seed, @TempDir Path lake) throws SQLException {
    RandomJoins sql = new RandomJoins(seed * 0x9E3779B97F4A7C15L);
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement setup = duckdb.createStatement();
        Connection pushing = DriverManager.getConnection("jdbc:inlay:" + lake);
        Connection plain = DriverManager.getConnection("jdbc:inlay:" + lake + ";pushdown=false")) {
      for (int i = 0; i < RandomJoins.TABLES.size(); i++) {
        String table = RandomJoins.TABLES.get(i);
        setup.execute("CREATE TABLE " + table + " AS " + sql.rowsOf(i));
        setup.execute("COPY " + table + " TO '" + lake.resolve(table + ".parquet") + "'");
      }
      for (int i = 0; i < STATEMENTS_PER_LAKE; i++) {
        String query = sql.statement();
        List<String> expected = sortedRows(duckdb, query);
        assertThat(sortedRows(plain, query)).as("without pushdown: %s", query).isEqualTo(expected);
        assertThat(sortedRows(pushing, query)).as("with pushdown: %s", query).isEqualTo(expected);
      }
    }
  }

  private static List<String> sortedRows(Connection connection, String query) {
    return RandomQueryTest.rows(connection, query).stream().sorted().toList();
  }
}
