package dev.inlay.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class StockCalciteTest {
  @Test
  void theSampleJoinsParquetToH2() throws SQLException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    SalesByManager.print("models/calcite-h2.json", new PrintStream(printed, true, UTF_8));
    assertThat(printed.toString(UTF_8).lines()).containsExactly("Imani: 16.00", "Olek: 107.00");
  }

  @Test
  void aModelOfDeclaredTablesAndViewsServesCalciteToo() throws SQLException {
    try (Connection calcite =
            DriverManager.getConnection("jdbc:calcite:caseSensitive=false;model=models/hive.json");
        Statement statement = calcite.createStatement();
        ResultSet rows = statement.executeQuery("SELECT sum(sales) FROM reports.western_sales")) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.getBigDecimal(1)).isEqualByComparingTo("107");
    }
  }
}
