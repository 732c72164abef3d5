package dev.inlay.examples;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * Lists the tables and views of a model or a lake. From the project's root, after a build:
 *
 * <pre>
 * java -cp jdbc-driver/target/inlay-jdbc.jar \
 *     model-examples/src/main/java/dev/inlay/examples/ListTables.java \
 *     model-examples/models/hive.json
 * </pre>
 */
public final class ListTables {
  private ListTables() {}

  public static void main(String[] arguments) throws SQLException {
    print(arguments[0], System.out);
  }

  static void print(String location, PrintStream out) throws SQLException {
    String[] types = {"TABLE", "VIEW"};
    try (Connection connection = DriverManager.getConnection("jdbc:inlay:" + location);
        ResultSet tables = connection.getMetaData().getTables(null, null, "%", types)) {
      while (tables.next()) {
        String name = tables.getString("TABLE_SCHEM") + "." + tables.getString("TABLE_NAME");
        out.println(tables.getString("TABLE_TYPE") + " " + name);
      }
    }
  }
}
