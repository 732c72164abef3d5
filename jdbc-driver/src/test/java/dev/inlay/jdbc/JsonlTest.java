package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSONL as DuckDB writes it, through SQL. */
class JsonlTest {
  private static final String EVENTS =
      """
      SELECT i AS id, 'u' || i % 97 AS who, CASE WHEN i % 5 > 0 THEN i / 8 END AS score,
             i % 3 = 0 AS flag, DATE '2020-01-01' + (i % 400)::INT AS born,
             TIMESTAMP '2020-01-01' + to_microseconds(i * 1234567) AS seen,
             {'city': 'ż"' || i % 7, 'tags': [i % 4, NULL]} AS info
      FROM range(20000) t(i)""";
  private static final String TYPED =
      """
      SELECT 12.50::DECIMAL(9,2) AS price, 7::SMALLINT AS small, 0.1::FLOAT AS single,
             '00112233-4455-6677-8899-aabbccddeeff'::UUID AS code, '\\x01\\xFF'::BLOB AS raw,
             MAP {1: 'a'} AS lookup, TIMESTAMPTZ '2020-03-04 23:30:00+00' AS instant,
             TIME '10:11:12.5' AS clock, 'nan'::DOUBLE AS odd, '2020-03-04' AS label,
             [{'x': 1.5::DECIMAL(3,1)}] AS parts""";

  @TempDir static Path lake;

  @BeforeAll
  static void writeLake() throws IOException, SQLException {
    for (String folder : List.of("days/2020/03/04", "days/2020/03/05", "mixed/p=1", "mixed/p=2")) {
      Files.createDirectories(lake.resolve(folder));
    }
    try (Connection duckDb =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          """
          CREATE TABLE e AS %2$s;
          COPY e TO '%1$s/twin.parquet';
          COPY e TO '%1$s/plain.jsonl' (FORMAT json);
          COPY e TO '%1$s/packed.jsonl.zst' (FORMAT json, COMPRESSION zstd);
          COPY (FROM e WHERE id < 100) TO '%1$s/days/2020/03/04/a.jsonl.gz' (FORMAT json, COMPRESSION gzip);
          COPY (FROM e WHERE id >= 100) TO '%1$s/days/2020/03/05/a.jsonl' (FORMAT json);
          COPY (%3$s, 1 AS extra) TO '%1$s/mixed/p=1/a.parquet';
          COPY (%3$s) TO '%1$s/mixed/p=2/a.jsonl' (FORMAT json);
          """
              .formatted(lake, EVENTS, TYPED));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT $all FROM $t WHERE id % 40 = 1",
        "SELECT typeof(id), typeof(score), typeof(born), typeof(seen), typeof(info) FROM $t LIMIT 1",
        "SELECT count(*) FROM $t",
        "SELECT count(score), min(who), max(seen) FROM $t",
        "SELECT info.city, sum(score) FROM $t WHERE who = 'u5' AND flag GROUP BY 1 ORDER BY 1",
        "SELECT $all FROM $t LIMIT 3 OFFSET 9000",
        "SELECT $all FROM $t ORDER BY who DESC, seen DESC LIMIT 5",
        "SELECT a.who, b.info FROM $t a JOIN $t b ON a.id = b.id * 999 ORDER BY a.id"
      })
  void answersAsParquetDoes(String query) throws SQLException {
    String sql = query.replace("$all", "id, who, score, flag, born, seen, info");
    List<String> expected = rows(sql.replace("$t", "twin"));
    assertThat(expected).isNotEmpty();
    for (String table : List.of("plain", "packed", "days")) {
      assertThat(rows(sql.replace("$t", table))).as(table).isEqualTo(expected);
    }
  }

  @Test
  void forChoosesDays() throws SQLException {
    assertThat(rows("SELECT count(*) FROM days FOR '2020-03-04'")).containsExactly("100");
  }

  @Test
  void aPartitionBesideParquetTakesItsTypes() throws SQLException {
    List<String> both = rows("SELECT * EXCLUDE (extra, p) FROM mixed");
    assertThat(both).hasSize(2).containsOnly(both.get(0));
    assertThat(rows("SELECT extra, p FROM mixed")).containsExactly("1|1", "null|2");
  }

  @Test
  void aScanCanBeCancelled() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:inlay:" + lake);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT * FROM plain")) {
      assertThat(rows.next()).isTrue();
      statement.cancel();
      LakeFixture.assertFails("57014", () -> LakeFixture.texts(rows, "id"));
    }
  }

  private static List<String> rows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:inlay:" + lake);
        ResultSet result = connection.createStatement().executeQuery(sql)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }
}
