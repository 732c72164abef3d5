package dev.inlay.jdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random queries over random tables give the same rows with and without pushdown, and the same as
 * DuckDB. DuckDB answers from the table that it wrote the files from, not from the files. Some
 * tables are queried with so little memory that every operator spills.
 */
class RandomQueryTest {
  private static final int QUERIES_PER_TABLE = 150;

  /** {@code -Dinlay.tables=500} searches for longer. */
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.tables", 10));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithNoPushdownAndWithDuckDb(int seed, @TempDir Path lake) throws SQLException {
    RandomSql sql = new RandomSql(seed * 0x9E3779B97F4A7C15L);
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement setup = duckdb.createStatement()) {
      setup.execute("CREATE TABLE t AS " + sql.table());
      setup.execute("COPY t TO '" + lake.resolve("t") + "' (" + sql.writeOptions() + ")");
      try (Connection pushing =
              DriverManager.getConnection("jdbc:inlay:" + lake + ";threads=" + (1 + seed % 4));
          Connection plain =
              DriverManager.getConnection(
                  "jdbc:inlay:"
                      + lake
                      + ";pushdown=false"
                      + (seed % 4 == 1 ? ";memory_limit=1" : ""))) {
        for (int i = 0; i < QUERIES_PER_TABLE; i++) {
          String query = sql.query();
          List<String> expected = rows(duckdb, query);
          assertThat(rows(plain, query)).as("without pushdown: %s", query).isEqualTo(expected);
          assertThat(rows(pushing, query)).as("with pushdown: %s", query).isEqualTo(expected);
        }
      }
    }
  }

  static List<String> rows(Connection connection, String query) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner(" | ");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(cell(result, column));
        }
        rows.add(row.toString());
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(query, e);
    }
  }

  private static String cell(ResultSet result, int column) throws SQLException {
    boolean timestamp = result.getMetaData().getColumnType(column) == Types.TIMESTAMP;
    Object value =
        timestamp ? result.getObject(column, LocalDateTime.class) : result.getObject(column);
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
    }
    return String.valueOf(value);
  }
}
