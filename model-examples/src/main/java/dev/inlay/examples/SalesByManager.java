package dev.inlay.examples;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Joins Parquet files to an H2 database through stock Calcite. It needs inlay-adapter and H2 on the
 * class path, and takes the path of {@code models/calcite-h2.json}.
 */
public final class SalesByManager {
  private static final String SQL =
      """
      SELECT m.name, sum(o.total) AS sales
      FROM lake.orders AS o JOIN staff.managers AS m ON m.region = o.region
      WHERE o.placed >= DATE '2024-03-05'
      GROUP BY m.name ORDER BY m.name""";

  private SalesByManager() {}

  public static void main(String[] arguments) throws SQLException {
    print(arguments[0], System.out);
  }

  static void print(String model, PrintStream out) throws SQLException {
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:staff");
        Statement setUp = h2.createStatement()) {
      setUp.execute("CREATE TABLE managers (region VARCHAR(10), name VARCHAR(40))");
      setUp.execute("INSERT INTO managers VALUES ('east', 'Imani'), ('west', 'Olek')");
      try (Connection calcite =
              DriverManager.getConnection("jdbc:calcite:caseSensitive=false;model=" + model);
          Statement statement = calcite.createStatement();
          ResultSet rows = statement.executeQuery(SQL)) {
        while (rows.next()) {
          out.println(rows.getString("name") + ": " + rows.getBigDecimal("sales"));
        }
      }
    }
  }
}
