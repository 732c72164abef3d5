package dev.inlay.connector.spark;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;

/**
 * The JDBC driver's jar, in a class loader of its own. It writes the tables, and is the second
 * opinion.
 */
final class Driver {
  private static final Path JAR =
      Path.of(System.getProperty("inlay.driver", "../../jdbc-driver/target/inlay-jdbc.jar"));
  private static final java.sql.Driver LOADED = load();

  private Driver() {}

  /** Runs statements, and gives the rows of the last as text. */
  static List<String> run(Object location, String... statements) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection =
            LOADED.connect("jdbc:inlay:" + location + ";write=true", new Properties());
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        rows.clear();
        ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
        while (result != null && result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
    }
    return rows;
  }

  private static java.sql.Driver load() {
    try {
      return new URLClassLoader(
              new URL[] {JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader())
          .loadClass("dev.inlay.jdbc.Driver")
          .asSubclass(java.sql.Driver.class)
          .getConstructor()
          .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("Build " + JAR + " first", e);
    }
  }
}
