package dev.inlay.adapter;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import org.apache.calcite.jdbc.CalciteConnection;

/** Writes lakes with DuckDB, and queries them through stock Calcite. */
final class HostFixture {
  private HostFixture() {}

  /** Runs statements in which {@code $lake} stands for the folder. */
  static void write(Path lake, String script) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", properties);
        Statement statement = duck.createStatement()) {
      statement.execute(script.replace("$lake", lake.toString()));
    }
  }

  static Connection connect(Path lake, boolean pushdown) throws SQLException {
    Connection connection =
        DriverManager.getConnection("jdbc:calcite:caseSensitive=false;timeZone=UTC");
    connection
        .unwrap(CalciteConnection.class)
        .getRootSchema()
        .add(
            "lake",
            InlaySchemaFactory.open(Map.of("directory", lake.toString(), "pushdown", pushdown)));
    connection.setSchema("lake");
    return connection;
  }

  static List<String> rows(Connection connection, String sql, Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return rows(statement.executeQuery());
    }
  }

  static List<String> rows(ResultSet result) throws SQLException {
    try (result) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(
              result.getObject(column) instanceof Struct struct
                  ? Arrays.toString(struct.getAttributes())
                  : result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }
}
