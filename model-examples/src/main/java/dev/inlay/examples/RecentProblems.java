package dev.inlay.examples;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Reads a model's view of the week up to a day. From the project's root, after a build:
 *
 * <pre>
 * java -cp jdbc-driver/target/inlay-jdbc.jar \
 *     model-examples/src/main/java/dev/inlay/examples/RecentProblems.java \
 *     model-examples/models/dated.json 2024-03-12
 * </pre>
 */
public final class RecentProblems {
  private RecentProblems() {}

  public static void main(String[] arguments) throws SQLException {
    print(arguments[0], arguments[1], System.out);
  }

  static void print(String model, String today, PrintStream out) throws SQLException {
    String url = "jdbc:inlay:model=" + model + ";today=" + today;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT * FROM recent_problems ORDER BY logged")) {
      while (rows.next()) {
        out.println(rows.getString("level") + ": " + rows.getString("message"));
      }
    }
  }
}
