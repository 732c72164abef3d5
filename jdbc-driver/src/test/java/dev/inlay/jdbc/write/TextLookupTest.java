package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Indexes and declared orders on CSV and JSONL, through SQL. */
class TextLookupTest {
  private static final int ROWS = 8000;
  private static final String USE =
      "SELECT index_hits, index_misses, index_stale, index_skipped FROM sys.last_query";

  @TempDir Path lake;
  private Connection connection;

  @BeforeEach
  void connect() throws IOException, SQLException {
    write(
        "t/a.jsonl", row -> "{\"id\":" + row + ",\"who\":{\"name\":\"u" + (10_000 + row) + "\"}}");
    connection = DriverManager.getConnection("jdbc:inlay:" + lake + ";write=true");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void anIndexServesFieldsPrefixesAndJoinsUntilItIsDropped() throws SQLException {
    assertThat(ask("CREATE INDEX ON t (id, who.name)")).isEqualTo("1 0 0");
    assertThat(ask("SELECT sum(id) FROM t WHERE who.name LIKE 'u1001%'")).isEqualTo("145");
    assertThat(ask(USE)).isEqualTo("1 0 0 0");
    assertThat(ask("SELECT count(*) FROM t JOIN (VALUES (3), (7777)) v(k) ON id = k"))
        .isEqualTo("2");
    assertThat(ask(USE)).isEqualTo("1 0 0 0");
    assertThat(ask("SELECT count(*) FROM t WHERE id > 10")).isEqualTo("7989");
    assertThat(ask(USE)).isEqualTo("0 0 0 1");
    assertThat(ask("DROP INDEX ON t (id)")).isEqualTo("1 0");
    assertThat(ask("SELECT column_name, files_indexed FROM sys.indexes")).isEqualTo("who.name 1");
  }

  @Test
  void anIndexIsStaleOnceItsColumnIsReadAsAnotherType() throws IOException, SQLException {
    ask("CREATE INDEX ON t (id)");
    Files.writeString(lake.resolve("t/b.jsonl"), "{\"id\":0.5}\n");
    ask("REFRESH");

    assertThat(ask("SELECT who.name FROM t WHERE id = 5")).isEqualTo("u10005");
    assertThat(ask(USE)).isEqualTo("0 0 1 0");
    assertThat(ask("CREATE INDEX ON t (id)")).isEqualTo("2 0 0");
    assertThat(ask("SELECT who.name FROM t WHERE id = 5")).isEqualTo("u10005");
    assertThat(ask(USE)).isEqualTo("1 1 0 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void copyIndexesWhatItWritesAndVacuumRemovesOrphans(String format)
      throws IOException, SQLException {
    ask("COPY (SELECT id, 'n' || id AS n FROM t) TO 'c' (FORMAT " + format + ", INDEX (id))");
    ask("COPY (SELECT 9000 AS id, 'x' AS n) TO 'c' (FORMAT " + format + ", APPEND)");

    assertThat(ask("SELECT n FROM c WHERE id = 9000")).isEqualTo("x");
    assertThat(ask(USE)).isEqualTo("1 1 0 0");
    Files.delete(
        Path.of(
            lake.resolve("c").toString(),
            Path.of(ask("SELECT _file FROM c WHERE id = 9000")).getFileName().toString()));
    ask("VACUUM c RETAIN 0 HOURS");
    assertThat(lake.resolve("c").toFile().list((folder, name) -> name.endsWith(".idx"))).hasSize(1);
  }

  @Test
  void compressedFilesAreNamedAndScanned() throws SQLException {
    ask("COPY (SELECT * FROM t) TO 'z.jsonl.gz'");
    assertThatThrownBy(() -> ask("CREATE INDEX ON z (id)"))
        .hasMessageContainingAll("Cannot index", "z.jsonl.gz", "it is compressed");

    ask("COPY (SELECT * FROM t) TO 't/b.jsonl.gz'");
    assertThat(warning("CREATE INDEX ON t (id)")).contains("1 of 2 files", "b.jsonl.gz");
    assertThat(ask("SELECT count(*) FROM t WHERE id = 5")).isEqualTo("2");
    assertThat(ask("SELECT files_indexed, files_missing FROM sys.indexes")).isEqualTo("1 1");
    assertThat(warning("SELECT * FROM read_json('z.jsonl.gz', sorted_by = 'id') WHERE id = 5"))
        .contains("sorted_by", "z.jsonl.gz", "compressed");
  }

  @Test
  void aBadValueInAFoundRecordIsPlacedInItsFile() throws IOException, SQLException {
    write(
        "bad.jsonl",
        row ->
            "{\"id\":"
                + row
                + ",\"n\":"
                + (row == 7000 ? "\"x\"" : "1")
                + ",\"pad\":\""
                + "p".repeat(600)
                + "\"}");
    ask("CREATE INDEX ON bad (id)");

    assertThatThrownBy(() -> ask("SELECT sum(n) FROM bad WHERE id IN (3, 500, 7000)"))
        .hasMessageContaining("line 7001");
  }

  @Test
  void aModelDeclaresAnOrder() throws IOException, SQLException {
    Path model =
        Files.writeString(
            lake.resolve("_model.json"),
            """
            {"version": "1.0", "defaultSchema": "s", "schemas": [{"name": "s", "type": "custom",
              "factory": "dev.inlay.adapter.InlaySchemaFactory", "operand": {"tables": [
                {"name": "people", "path": "t/a.jsonl", "sortedBy": "who.name"}]}}]}
            """);
    connection.close();
    connection = DriverManager.getConnection("jdbc:inlay:model=" + model);

    ask("SELECT * FROM people LIMIT 0"); // The sample for the schema is all of so small a file.
    assertThat(ask("SELECT sum(id) FROM people WHERE who.name LIKE 'u1001%'")).isEqualTo("145");
    assertThat(Long.parseLong(ask("SELECT bytes_read FROM sys.last_query")))
        .isLessThan(Files.size(lake.resolve("t/a.jsonl")) / 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv"})
  void disorderFailsWhereverItIsSeen(String format) throws IOException, SQLException {
    List<IntFunction<String>> keys =
        List.of(
            row -> String.valueOf(ROWS - row),
            row -> String.valueOf(row == 4001 ? 3990 : row),
            row -> row == 4001 ? (format.equals("csv") ? "" : "null") : String.valueOf(row));
    for (IntFunction<String> key : keys) {
      String name = "d" + keys.indexOf(key) + (format.equals("csv") ? ".csv" : ".jsonl");
      String pad = "p".repeat(30);
      write(
          name,
          row ->
              format.equals("csv")
                  ? row == 0 ? "id,pad" : key.apply(row) + "," + pad
                  : "{\"id\":" + key.apply(row) + ",\"pad\":\"" + pad + "\"}");
      String query =
          "SELECT count(*) FROM read_%s('%s', sorted_by = 'id') WHERE id BETWEEN 4000 AND 4002"
              .formatted(format, name);
      assertThatThrownBy(() -> ask(query))
          .hasMessageContainingAll(name + " is not sorted by id", ", then line ");
      try (Connection plain =
          DriverManager.getConnection("jdbc:inlay:" + lake + ";pushdown=false")) {
        assertThat(ask(plain, query)).isEqualTo(keys.indexOf(key) == 0 ? "3" : "2");
      }
    }
  }

  @Test
  void anOrderNeedsAScalarColumn() {
    assertThatThrownBy(() -> ask("SELECT * FROM read_json('t', sorted_by = 'idd')"))
        .hasMessageContainingAll("sorted_by", "'idd'", "no column");
    assertThatThrownBy(() -> ask("SELECT * FROM read_json('t', sorted_by = 'who')"))
        .hasMessageContaining("takes a scalar column");
  }

  private void write(String name, IntFunction<String> line) throws IOException {
    Files.createDirectories(lake.resolve(name).getParent());
    Files.write(lake.resolve(name), IntStream.range(0, ROWS).mapToObj(line).toList());
  }

  private String ask(String sql) throws SQLException {
    return ask(connection, sql);
  }

  /** All the values of a statement's result, with spaces between. */
  private static String ask(Connection on, String sql) throws SQLException {
    StringJoiner values = new StringJoiner(" ");
    try (Statement statement = on.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          values.add(result.getString(column));
        }
      }
    }
    return values.toString();
  }

  private String warning(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      assertThat(result.next()).isTrue();
      return statement.getWarnings().getMessage();
    }
  }
}
