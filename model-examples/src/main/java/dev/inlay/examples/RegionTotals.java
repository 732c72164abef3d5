package dev.inlay.examples;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;

/**
 * Prints each region's sales since a day. From the project's root, after a build:
 *
 * <pre>
 * java -cp jdbc-driver/target/inlay-jdbc.jar \
 *     model-examples/src/main/java/dev/inlay/examples/RegionTotals.java \
 *     model-examples/lake 2024-03-05
 * </pre>
 */
public final class RegionTotals {
  private static final String SQL =
      "SELECT region, sum(total) AS sales FROM orders WHERE placed >= ? GROUP BY region ORDER BY region";

  private RegionTotals() {}

  public static void main(String[] arguments) throws SQLException {
    print(arguments[0], LocalDate.parse(arguments[1]), System.out);
  }

  static void print(String lake, LocalDate since, PrintStream out) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:inlay:" + lake);
        PreparedStatement statement = connection.prepareStatement(SQL)) {
      statement.setObject(1, since);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          out.println(rows.getString("region") + ": " + rows.getBigDecimal("sales"));
        }
      }
    }
  }
}
