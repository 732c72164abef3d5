package dev.inlay.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * One table, saved by other programs in each format and locale, gives the same rows and types. It
 * needs the built jars of the connectors, which hold their libraries.
 */
@Tag("slow")
@EnabledIfEnvironmentVariable(named = "INLAY_PYICEBERG", matches = ".+")
class EveryFormatIT {
  private static final String COPIES =
      """
      COPY (FROM '@reference.parquet') TO '@$_a.csv';
      COPY (FROM '@reference.parquet') TO '@$_b.tsv.zst' (FORMAT csv, DELIMITER '\t', FORCE_QUOTE *);
      COPY (FROM '@reference.parquet') TO '@$_c.jsonl.gz' (FORMAT json)""";

  @TempDir Path lake;

  @Test
  void allReadAsTheParquetFileDoes() throws Exception {
    Process python =
        new ProcessBuilder(
                System.getenv("INLAY_PYICEBERG"),
                "src/test/resources/write_everyday.py",
                lake.toString())
            .inheritIO()
            .start();
    assertThat(python.waitFor()).isZero();
    try (Connection duckDb =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement statement = duckDb.createStatement()) {
      statement.execute(COPIES.replace("$", "duckdb").replace("@", lake + File.separator));
    }
    try (Connection inlay = DriverManager.getConnection("jdbc:inlay:" + lake + ";write=true");
        Statement statement = inlay.createStatement()) {
      for (String copy : COPIES.replace("$", "inlay").replace("@", "").split(";")) {
        statement.execute(copy.replace("FORMAT csv, ", ""));
      }
      List<String> expected = table(statement, "reference.parquet");
      String[] files = lake.toFile().list();
      assertThat(expected).hasSize(41);
      assertThat(files).hasSizeGreaterThan(35);
      SoftAssertions each = new SoftAssertions();
      for (String file : files) {
        each.assertThat(table(statement, file)).as(file).containsExactlyElementsOf(expected);
      }
      each.assertAll();
    }
  }

  /** The columns, and then each row. */
  private static List<String> table(Statement statement, String file) throws SQLException {
    try (ResultSet rows = statement.executeQuery("FROM '" + file + "'")) {
      ResultSetMetaData columns = rows.getMetaData();
      StringJoiner heading = new StringJoiner(", ");
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        heading.add(columns.getColumnLabel(i) + " " + columns.getColumnTypeName(i));
      }
      List<String> lines = new ArrayList<>(List.of(heading.toString()));
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }
}
