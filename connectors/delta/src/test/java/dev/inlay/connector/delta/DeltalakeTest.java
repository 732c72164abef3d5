package dev.inlay.connector.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Queries;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that the deltalake library writes give the rows that it reads from them. */
@Tag("slow")
@EnabledIfEnvironmentVariable(named = "INLAY_DELTALAKE", matches = ".+")
class DeltalakeTest {
  @TempDir static Path lake;

  @BeforeAll
  static void writeTables() throws Exception {
    Process python =
        new ProcessBuilder(
                System.getenv("INLAY_DELTALAKE"), "src/test/resources/write_tables.py", "" + lake)
            .redirectErrorStream(true)
            .start();
    String output = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor()).as(output).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"changes", "types", "partitions", "renamed", "vectors"})
  void everyVersionHasItsWritersRows(String table) throws Exception {
    for (Object location : List.of(lake, new FakeBucket(1 << 12).putAll(lake).location())) {
      try (Queries sql = new Queries(location)) {
        List<String> history =
            sql.rows("SELECT version, timestamp FROM table_history('" + table + "')");
        assertThat(history).hasSizeGreaterThan(1);
        for (String change : history) {
          String[] parts = change.split("\\|", -1);
          String twin = "expected/" + table + "_" + parts[0] + ".parquet";
          List<String> expected = sql.rows("SELECT * FROM '" + twin + "'");
          String version = table + " FOR VERSION AS OF " + parts[0];
          assertThat(sql.rows("SELECT * FROM " + version))
              .as(version)
              .containsExactlyInAnyOrderElementsOf(expected);
          assertThat(sql.columns(version)).isEqualTo(sql.columns("'" + twin + "'"));
          assertThat(
                  sql.rows(
                      "SELECT count(*) FROM %s FOR TIMESTAMP AS OF '%s'"
                          .formatted(table, parts[1])))
              .containsExactly("" + expected.size());
        }
      }
    }
  }

  /** Each row is alone in its file, so each bound is as tight as the writer makes it. */
  @ParameterizedTest
  @ValueSource(strings = {"types", "partitions"})
  void noValueIsRuledOutOfItsOwnFile(String table) throws Exception {
    try (Queries sql = new Queries(lake)) {
      for (String column : sql.columns(table)) {
        String[] parts = column.split(" ", 2);
        if (parts[1].matches(".*(STRUCT|MAP|\\[).*")) {
          continue;
        }
        for (String row : sql.rows("SELECT id, %s FROM %s".formatted(parts[0], table))) {
          String[] values = row.split("\\|", 2);
          String test =
              values[1].equals("null")
                  ? "IS NULL"
                  : "= CAST('%s' AS %s)".formatted(values[1], parts[1]);
          String query = "SELECT id FROM %s WHERE %s %s".formatted(table, parts[0], test);
          assertThat(sql.rows(query)).as(query).contains(values[0]);
        }
      }
    }
  }
}
