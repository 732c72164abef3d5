package dev.inlay.examples;

import static dev.inlay.examples.ExampleLakeTest.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ExampleModelsTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @Test
  void theFlatModelHasAFileAFolderAndAView() throws SQLException {
    Path model = Path.of("models/flat.json");
    assertThat(rows(model, "SELECT count(*) FROM customers")).containsExactly("4");
    assertThat(rows(model, "SELECT * FROM bargains ORDER BY price"))
        .containsExactly("Brass strip | 3.20", "Oak veneer | 12.50");
  }

  @Test
  void theHiveModelHasAViewOfAView() throws SQLException {
    assertThat(
            rows(
                Path.of("models/hive.json"), "SELECT * FROM reports.western_sales ORDER BY placed"))
        .containsExactly("2024-03-05 | 75.00", "2024-03-06 | 32.00");
  }

  @Test
  void theDatedModelCountsBackFromToday() throws SQLException {
    RecentProblems.print("models/dated.json", "2024-03-12", out);
    assertThat(printed.toString(UTF_8).lines()).containsExactly("ERROR: Card reader is offline");
  }

  @Test
  void theSampleListsTablesAndViews() throws SQLException {
    ListTables.print("models/hive.json", out);
    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "TABLE shop.orders", "VIEW reports.daily_sales", "VIEW reports.western_sales");
  }
}
