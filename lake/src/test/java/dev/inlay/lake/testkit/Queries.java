package dev.inlay.lake.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Runs SQL for the tests of a connector, which have the driver on their class path. */
public final class Queries implements AutoCloseable {
  private final Connection connection;
  private final Statement statement;

  public Queries(Object location) throws SQLException {
    connection = DriverManager.getConnection("jdbc:inlay:" + location);
    statement = connection.createStatement();
  }

  /** Each row as text, with a bar between its values. */
  public List<String> rows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  /** The name and type of each of a table's columns. */
  public List<String> columns(String table) throws SQLException {
    return rows("DESCRIBE " + table).stream()
        .map(row -> String.join(" ", Arrays.copyOf(row.split("\\|", -1), 2)))
        .toList();
  }

  public Statement statement() {
    return statement;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
