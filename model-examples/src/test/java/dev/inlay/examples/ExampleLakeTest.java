package dev.inlay.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleLakeTest {
  private static final Path LAKE = Path.of("lake");

  @Test
  void eachLayoutIsATable() throws SQLException {
    assertThat(rows(LAKE, "SELECT name, address FROM customers WHERE id = 3"))
        .containsExactly("千尋 | {\"city\":\"京都\",\"country\":\"JP\"}");
    assertThat(rows(LAKE, "SELECT id, material FROM products ORDER BY id"))
        .containsExactly("10 | null", "11 | null", "12 | shell");
    assertThat(rows(LAKE, "SELECT id FROM orders WHERE region = 'west' ORDER BY id"))
        .containsExactly("103", "104");
    assertThat(
            rows(LAKE, "SELECT level, partition_date FROM logs FOR '2024-03-04' ORDER BY logged"))
        .containsExactly("INFO | 2024-03-04", "WARN | 2024-03-04");
  }

  @Test
  void theSampleAddsUpEachRegion() throws SQLException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RegionTotals.print(
        "lake", LocalDate.of(2024, 3, 5), new PrintStream(out, true, StandardCharsets.UTF_8));
    assertThat(out.toString(StandardCharsets.UTF_8).lines())
        .containsExactly("east: 16.00", "west: 107.00");
  }

  @Test
  void theScriptWritesTheCommittedLake(@TempDir Path copy) throws IOException, SQLException {
    String script = Files.readString(Path.of("lake.sql"));
    for (Matcher target = Pattern.compile("TO '(.+)'").matcher(script); target.find(); ) {
      Files.createDirectories(copy.resolve(target.group(1)).getParent());
    }
    try (Connection duckDb =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement statement = duckDb.createStatement()) {
      statement.execute(script.replace("TO '", "TO '" + copy + "/"));
    }
    for (String table : List.of("customers", "products", "orders", "logs")) {
      assertThat(rows(copy, "SELECT * FROM " + table))
          .isNotEmpty()
          .isEqualTo(rows(LAKE, "SELECT * FROM " + table));
    }
  }

  static List<String> rows(Path lake, String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:inlay:" + lake)) {
      ResultSet result = connection.createStatement().executeQuery(sql);
      String[] cells = new String[result.getMetaData().getColumnCount()];
      while (result.next()) {
        for (int i = 0; i < cells.length; i++) {
          cells[i] = result.getString(i + 1);
        }
        lines.add(String.join(" | ", cells));
      }
    }
    return lines;
  }
}
