package dev.inlay.jdbc.differential;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random queries over random tables give the same rows with and without pushdown, and the same as
 * DuckDB. Some tables are queried with so little memory that every operator spills.
 */
@Tag("slow")
class RandomQueryTest {
  private static final int QUERIES_PER_TABLE = 150;

  /** {@code -Dinlay.tables=500} searches for longer. */
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.tables", 10));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithNoPushdownAndWithDuckDb(int seed, @TempDir Path lake) throws SQLException {
    RandomSql sql = new RandomSql(seed);
    String plain = "pushdown=false" + (seed % 4 == 1 ? ";memory_limit=1" : "");
    try (Engines engines = new Engines(lake, plain, "threads=" + (1 + seed % 4))) {
      engines.tellDuckDb("CREATE TABLE t AS " + sql.table());
      engines.copy("t", "t", sql.writeOptions());
      for (int i = 0; i < QUERIES_PER_TABLE; i++) {
        engines.assertSameRows(sql.query());
      }
    }
  }
}
