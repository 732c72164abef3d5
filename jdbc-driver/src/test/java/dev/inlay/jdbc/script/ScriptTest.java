package dev.inlay.jdbc.script;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link Script} twice: as it is, and without pushdown, where only the rows must agree.
 */
class ScriptTest {
  private static final Path SCRIPTS = Path.of("src/test/scripts");
  private static final String COUNTERS = "counters ";

  @TempDir Path lake;

  private Connection pushing;
  private Connection plain;

  static List<String> scripts() throws IOException {
    try (Stream<Path> files = Files.list(SCRIPTS)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void run(String name) throws IOException, SQLException {
    connect("");
    for (Script.Paragraph paragraph : Script.read(SCRIPTS.resolve(name)).paragraphs()) {
      switch (paragraph.kind()) {
        case "write" -> write(paragraph);
        case "keys" -> connect(paragraph.argument());
        case "query" -> query(paragraph);
        case "fails" -> fails(paragraph);
        default -> throw new IllegalArgumentException(name + ": what is " + paragraph.kind() + "?");
      }
    }
  }

  @AfterEach
  void disconnect() throws SQLException {
    if (pushing != null) {
      pushing.close();
      plain.close();
    }
  }

  private void connect(String keys) throws SQLException {
    disconnect();
    pushing = DriverManager.getConnection("jdbc:inlay:" + lake + keys);
    plain = DriverManager.getConnection("jdbc:inlay:" + lake + keys + ";pushdown=false");
  }

  private void write(Script.Paragraph paragraph) throws IOException, SQLException {
    String[] pathAndOptions = (paragraph.argument() + " ").split(" ", 2);
    Path target = lake.resolve(pathAndOptions[0]);
    Files.createDirectories(target.getParent());
    try (Connection duckdb =
            DriverManager.getConnection(
                "jdbc:duckdb:;autoinstall_known_extensions=false;threads=1");
        Statement statement = duckdb.createStatement()) {
      statement.execute("COPY (" + paragraph.sql() + ") TO '" + target + "' " + pathAndOptions[1]);
    }
  }

  private void query(Script.Paragraph paragraph) throws SQLException {
    String sql = paragraph.sql();
    List<String> expected =
        paragraph.expected().stream().filter(line -> !line.startsWith(COUNTERS)).toList();
    assertThat(rows(plain, sql)).as("without pushdown: %s", sql).isEqualTo(expected);
    assertThat(rows(pushing, sql)).as(sql).isEqualTo(expected);
    for (String line : paragraph.expected()) {
      if (line.startsWith(COUNTERS)) {
        for (String counter : line.substring(COUNTERS.length()).strip().split(" +")) {
          String[] nameAndValue = counter.split("=");
          assertThat(rows(pushing, "SELECT " + nameAndValue[0] + " FROM sys.last_query"))
              .as("%s of %s", nameAndValue[0], sql)
              .containsExactly(nameAndValue[1]);
        }
      }
    }
  }

  private void fails(Script.Paragraph paragraph) {
    for (Connection connection : List.of(pushing, plain)) {
      assertThatThrownBy(() -> rows(connection, paragraph.sql()), "%s", paragraph.sql())
          .isInstanceOf(SQLException.class)
          .hasMessageContainingAll(paragraph.expected().toArray(String[]::new));
    }
  }

  private static List<String> rows(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        StringJoiner row = new StringJoiner(" | ");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }
}
