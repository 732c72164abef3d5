package dev.inlay.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV as DuckDB writes it, through SQL. */
class CsvTest {
  private static final String EVENTS =
      """
      SELECT i AS id, CASE WHEN i % 11 > 0 THEN repeat('ż",' || chr(10), i % 3) END AS who,
             CASE WHEN i % 5 > 0 THEN i / 7 END AS score, i % 3 = 0 AS flag,
             DATE '2020-01-01' + (i % 400)::INT AS born, TIME '10:11:12.5' AS clock,
             TIMESTAMP '2020-01-01' + to_microseconds(i * 1234567) AS seen,
             lpad((i % 999)::TEXT, 5, '0') AS zip
      FROM range(7000) t(i)""";
  private static final String TYPED =
      """
      SELECT 12.50::DECIMAL(9,2) AS price, 7::SMALLINT AS small, 0.5::FLOAT AS single,
             '00112233-4455-6677-8899-aabbccddeeff'::UUID AS code, '\\x01\\xFF'::BLOB AS raw,
             TIMESTAMPTZ '2020-03-04 23:30:00+00' AS instant, '12' AS label, NULL::INT[] AS parts""";

  @TempDir static Path lake;
  private static Connection connection;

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
          CREATE TABLE e AS @events;
          COPY e TO '@lake/twin.parquet';
          COPY e TO '@lake/plain.csv';
          COPY e TO '@lake/packed.tsv.zst' (FORMAT csv, DELIMITER '\t', COMPRESSION zstd);
          COPY e TO '@lake/quoted.csv' (DELIMITER ';', FORCE_QUOTE *, ESCAPE '\\', DATEFORMAT '%d/%m/%Y');
          COPY e TO '@lake/hive' (FORMAT csv, PARTITION_BY flag);
          COPY (FROM e WHERE id < 100) TO '@lake/days/2020/03/04/a.csv.gz';
          COPY (FROM e WHERE id >= 100) TO '@lake/days/2020/03/05/a.csv' (DELIMITER '|');
          COPY (@typed) TO '@lake/mixed/p=1/a.parquet';
          COPY (@typed) TO '@lake/mixed/p=2/a.csv';
          """
              .replace("@events", EVENTS)
              .replace("@typed", TYPED)
              .replace("@lake", lake.toString()));
    }
    connection = DriverManager.getConnection("jdbc:inlay:" + lake);
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT concat_ws('|', id, who IS NULL, who, score, flag, born, clock, seen, zip) AS v"
            + " FROM $t WHERE id % 40 = 1 ORDER BY id",
        "SELECT concat(typeof(id), typeof(score), typeof(born), typeof(clock), typeof(seen)) AS v"
            + " FROM $t LIMIT 1",
        "SELECT count(*) AS v FROM $t",
        "SELECT concat_ws('|', count(who), max(score)) AS v FROM $t WHERE zip > '00500' GROUP BY who ORDER BY who"
      })
  void answersAsParquetDoes(String sql) throws SQLException {
    List<String> expected = values(sql.replace("$t", "twin"));
    assertThat(expected).isNotEmpty();
    for (String table : List.of("plain", "packed", "quoted", "hive", "days")) {
      assertThat(values(sql.replace("$t", table))).as(table).isEqualTo(expected);
    }
  }

  @Test
  void forChoosesDays() throws SQLException {
    assertThat(values("SELECT count(*) AS v FROM days FOR '2020-03-04'")).containsExactly("100");
  }

  @Test
  void aPartitionBesideParquetTakesItsTypes() throws SQLException {
    List<String> both =
        values(
            "SELECT concat_ws('|', price, small, single, code, raw, instant, label, parts IS NULL) AS v FROM mixed");

    assertThat(both).hasSize(2).containsOnly(both.get(0));
  }

  @Test
  void readCsvTakesOptions() throws SQLException {
    assertThat(values("SELECT max(zip) AS v FROM read_csv('plain.csv', types = {'zip': 'INT'})"))
        .containsExactly("998");
  }

  private static List<String> values(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return LakeFixture.texts(statement.executeQuery(sql), "v");
    }
  }
}
