package dev.inlay.connector.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.inlay.lake.testkit.Queries;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A lake with one table, {@code t}, and a connection that stays open while it changes. */
abstract class TableTestBase {
  static final Schema WORDS =
      new Schema(
          optional(1, "id", Types.IntegerType.get()), optional(2, "word", Types.StringType.get()));

  @TempDir Path lake;
  Queries sql;

  @BeforeEach
  void connect() throws SQLException {
    sql = new Queries(lake);
  }

  @AfterEach
  void disconnect() throws SQLException {
    sql.close();
  }

  WrittenTable create(int format, Schema schema, PartitionSpec spec) {
    return new WrittenTable(lake.resolve("t"), format, schema, spec);
  }

  WrittenTable create(int format, Schema schema) {
    return create(format, schema, PartitionSpec.unpartitioned());
  }

  List<String> rows() throws SQLException {
    return sql.rows("SELECT * FROM t ORDER BY 1");
  }

  /** Of the last query. */
  long counter(String name) throws SQLException {
    return Long.parseLong(sql.rows("SELECT " + name + " FROM sys.last_query").get(0));
  }
}
