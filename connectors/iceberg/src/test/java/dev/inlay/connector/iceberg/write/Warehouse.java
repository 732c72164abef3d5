package dev.inlay.connector.iceberg.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;

/** A folder of tables, as one writing connection and Iceberg's own library each see it. */
final class Warehouse implements AutoCloseable {
  static final HadoopTables TABLES = new HadoopTables(new Configuration());

  private final Path folder;
  private final Connection connection;
  private final List<String> warnings = new ArrayList<>();

  Warehouse(Path folder) throws SQLException {
    this.folder = folder;
    this.connection = DriverManager.getConnection("jdbc:inlay:" + folder + ";write=true");
  }

  Connection connection() {
    return connection;
  }

  long copy(String query, String table, String... options) throws SQLException {
    String more = Stream.of(options).map(option -> ", " + option).collect(Collectors.joining());
    try (Statement statement = connection.createStatement()) {
      long rows =
          statement.executeLargeUpdate(
              "COPY (%s) TO '%s' (FORMAT iceberg%s)".formatted(query, table, more));
      for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
        warnings.add(next.getMessage());
      }
      return rows;
    }
  }

  /** Those of every {@link #copy} so far. */
  List<String> warnings() {
    return warnings;
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  List<String> query(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  String path(String table) {
    return folder.resolve(table).toString();
  }

  Table load(String table) {
    return TABLES.load(path(table));
  }

  List<Record> read(String table, Expression condition) throws IOException {
    try (CloseableIterable<Record> rows =
        IcebergGenerics.read(load(table)).where(condition).build()) {
      return StreamSupport.stream(rows.spliterator(), false).toList();
    }
  }

  /** The files that Iceberg would read. */
  List<DataFile> plan(String table, Expression condition) throws IOException {
    try (CloseableIterable<FileScanTask> tasks =
        load(table).newScan().includeColumnStats().filter(condition).planFiles()) {
      return StreamSupport.stream(tasks.spliterator(), false).map(FileScanTask::file).toList();
    }
  }

  /** Every file and folder. */
  List<Path> contents() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.sorted().toList();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
