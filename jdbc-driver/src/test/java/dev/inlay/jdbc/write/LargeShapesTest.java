package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Many columns, many row groups and a long value. {@code -Dinlay.scale=20} makes them 10,000,
 * 10,000 and 64 MB.
 */
class LargeShapesTest extends WritableLake {
  private static final int COUNT = 500 * Integer.getInteger("inlay.scale", 1);

  @Test
  void manyColumns() throws SQLException {
    String columns =
        IntStream.range(0, COUNT).mapToObj(i -> i + " AS c" + i).collect(Collectors.joining(", "));
    run("COPY (SELECT " + columns + ") TO 'first.parquet'");
    run("COPY (FROM \"first\") TO 'wide.parquet'");
    assertThat(rows("SELECT c499, c1 FROM wide")).containsExactly("499|1");
    assertThat(rows("DESCRIBE wide")).hasSize(COUNT);
    ResultSet described = connection.getMetaData().getColumns(null, null, "wide", null);
    ResultSet row = statement.executeQuery("SELECT * FROM wide");
    assertThat(row.next()).isTrue();
    for (int i = 0; i < COUNT; i++) {
      assertThat(described.next()).isTrue();
      assertThat(row.getInt(described.getString("COLUMN_NAME"))).isEqualTo(i);
      assertThat(row.findColumn("C" + i)).isEqualTo(i + 1);
    }
  }

  @Test
  void manyRowGroups() throws SQLException {
    run("COPY (FROM range(" + 2 * COUNT + ") t(i)) TO 'tall.parquet' (ROW_GROUP_SIZE 2)");
    assertThat(rows("FROM tall"))
        .isEqualTo(IntStream.range(0, 2 * COUNT).mapToObj(String::valueOf).toList());
    assertThat(rows("SELECT row_groups_read FROM sys.last_query")).containsExactly("" + COUNT);
    assertReads("FROM tall WHERE i = 777", 777, 1);
    assertReads("FROM tall ORDER BY i DESC LIMIT 1", 2 * COUNT - 1, 1);
    assertReads("SELECT count(*) FROM tall", 2 * COUNT, 0);
  }

  @Test
  void aLongValue() throws SQLException {
    String value = "xyz0".repeat(1678 * COUNT);
    try (PreparedStatement copy =
        connection.prepareStatement(
            "COPY (SELECT i, CASE i WHEN 1 THEN 'z' ELSE ? END AS s FROM range(3) t(i)) TO 'one.parquet'")) {
      copy.setString(1, value);
      copy.execute();
    }
    run("COPY (FROM one) TO 'big.parquet'");
    assertThat(rows("SELECT i FROM big WHERE s LIKE '%0x%'")).containsExactly("0", "2");
    assertThat(rows("SELECT length(s), count(*) FROM big GROUP BY s ORDER BY 1"))
        .containsExactly("1|1", value.length() + "|2");
    ResultSet sorted = statement.executeQuery("SELECT s FROM big ORDER BY s");
    assertThat(sorted.next() && sorted.getString(1).equals(value)).isTrue();
    assertThat(
            sorted.next()
                && Arrays.equals(sorted.getBytes(1), value.getBytes(StandardCharsets.UTF_8)))
        .isTrue();
    assertThat(sorted.next() && sorted.getString(1).equals("z")).isTrue();
  }

  @Test
  void longRowsThatSpill() throws SQLException {
    reconnect(lake + ";write=true;memory_limit=1MB");
    run(
        "COPY (SELECT i, repeat(chr(97 + i * 7 % 5), 300000) AS s FROM range(20) t(i)) TO 'long.parquet' (ROW_GROUP_SIZE 1)");
    ResultSet sorted = statement.executeQuery("SELECT i, s FROM long ORDER BY s DESC, i");
    for (int rank = 0; rank < 20; rank++) {
      assertThat(sorted.next()).isTrue();
      assertThat(sorted.getString(2).charAt(0)).isEqualTo((char) ('e' - rank / 4));
      assertThat(sorted.getInt(1) / 5).isEqualTo(rank % 4);
    }
    assertThat(sorted.next()).isFalse();
    assertThat(rows("SELECT bytes_spilled > 0 FROM sys.last_query")).containsExactly("true");
  }

  private void assertReads(String sql, int answer, int rowGroups) throws SQLException {
    assertThat(rows(sql)).containsExactly("" + answer);
    assertThat(rows("SELECT row_groups_read FROM sys.last_query")).containsExactly("" + rowGroups);
  }
}
