package dev.inlay.benchmarks.data;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Connections to DuckDB, each to a database of its own in memory. */
public final class DuckDb {
  public static final String URL = "jdbc:duckdb:;autoinstall_known_extensions=false";

  private DuckDb() {}

  public static Connection connect() throws SQLException {
    return DriverManager.getConnection(URL);
  }

  /** Runs statements in a database that ends with them. */
  public static void run(String statements) throws SQLException {
    try (Connection connection = connect()) {
      execute(connection, statements);
    }
  }

  /** Has the tables that Inlay finds in these lakes, and keeps their footers as Inlay does. */
  public static Connection over(int threads, Path... lakes) throws IOException, SQLException {
    StringBuilder setup =
        new StringBuilder("SET parquet_metadata_cache = true; SET threads = " + threads + ";");
    for (Path lake : lakes) {
      Folders.tables(lake)
          .forEach(
              (name, path) ->
                  setup.append("CREATE VIEW " + name + " AS FROM " + source(path) + ";"));
    }
    Connection connection = connect();
    execute(connection, setup.toString());
    return connection;
  }

  /** Another connection to the same database, which shares its threads and caches. */
  public static Connection beside(Connection first) throws SQLException {
    try {
      // The driver is not there at compile time.
      return (Connection) first.getClass().getMethod("duplicate").invoke(first);
    } catch (ReflectiveOperationException e) {
      throw new SQLException("Cannot open a second connection to DuckDB", e);
    }
  }

  /** What follows FROM to read a file, or all the files below a folder. */
  public static String source(Path table) {
    return "read_parquet("
        + literal(Files.isDirectory(table) ? table + "/**/*.parquet" : table)
        + ")";
  }

  /** A number, or anything else as text, in SQL. */
  public static String literal(Object value) {
    return value instanceof Number
        ? value.toString()
        : "'" + value.toString().replace("'", "''") + "'";
  }

  private static void execute(Connection connection, String statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(statements);
    }
  }
}
