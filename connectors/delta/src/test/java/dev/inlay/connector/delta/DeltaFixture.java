package dev.inlay.connector.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.testkit.Queries;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A lake with an empty table {@code t}, and a connection to it. */
abstract class DeltaFixture {
  static final String ID = TestTable.field("id", "long");

  @TempDir Path lake;
  TestTable table;
  Queries sql;

  @BeforeEach
  void open() throws Exception {
    table = new TestTable(lake.resolve("t"));
    sql = new Queries(lake);
  }

  @AfterEach
  void close() throws SQLException {
    sql.close();
  }

  /** The ids of a table, as one text. */
  String ids(String from) throws SQLException {
    return String.join(" ", sql.rows("SELECT id FROM " + from + " ORDER BY id"));
  }

  long counter(String name) throws SQLException {
    return Long.parseLong(sql.rows("SELECT " + name + " FROM sys.last_query").get(0));
  }

  void assertFails(String from, String state, String... parts) {
    assertThatThrownBy(() -> sql.rows("SELECT * FROM " + from))
        .hasMessageContainingAll(parts)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
  }
}
