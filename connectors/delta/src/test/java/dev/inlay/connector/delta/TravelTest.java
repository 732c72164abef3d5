package dev.inlay.connector.delta;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class TravelTest extends DeltaFixture {
  @Test
  void aRefusedNewestVersionLeavesTheOthersAndTheHistory() throws Exception {
    table.commit(
        TestTable.protocol(),
        TestTable.metadata(ID),
        table.add("a.parquet", "SELECT 1::BIGINT id"));
    table.commit(TestTable.protocol("teleporting"));
    for (String from :
        List.of(
            "t FOR VERSION AS OF 0",
            "inlay.main.t FOR VERSION AS OF 0",
            "'t' FOR VERSION AS OF 0",
            "delta_scan('t') FOR VERSION AS OF 0",
            "delta_scan('t', version = 0)")) {
      assertThat(ids(from)).as(from).isEqualTo("1");
    }
    assertThat(sql.rows("SELECT version FROM table_history('t')")).containsExactly("0", "1");
    for (String from : List.of("t", "'t'", "delta_scan('t')", "t FOR VERSION AS OF 1")) {
      assertFails(from, "0A000", "teleporting");
    }
  }

  @Test
  void forPicksTheDaysOfADatePartition() throws Exception {
    String schema = TestTable.struct(ID, TestTable.field("placed", "date"));
    table.commit(TestTable.protocol(), TestTable.metadata(schema, "", ""));
    table.commit(TestTable.metadata(schema, "'placed'", ""), onDay(1), onDay(2), onDay(3));
    assertThat(ids("t FOR DATES BETWEEN '2024-03-02' AND '2024-03-09'")).isEqualTo("2 3");
    assertFails("t FOR VERSION AS OF 0 FOR '2024-03-02'", "42000", "one DATE column");
    assertThat(sql.rows("EXPLAIN FROM t FOR TIMESTAMP AS OF '9000-01-01'").get(0))
        .contains("version=1");
  }

  private ObjectNode onDay(int day) throws Exception {
    return TestTable.with(
        table.add(day + ".parquet", "SELECT " + day + "::BIGINT id"),
        "'partitionValues':{'placed':'2024-03-0" + day + "'}");
  }
}
