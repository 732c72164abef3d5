package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Conditions that are known only as a statement runs reach a sidecar too. */
class IndexedJoinTest extends WritableLake {
  @Test
  void joinKeysSubqueriesPrefixesAndParametersAreLookedUp() throws SQLException {
    run(
        "COPY (SELECT i * 7919 % 30000 AS id, 'w' || (i * 7919 % 30000) AS word"
            + " FROM range(30000) AS r(i)) TO 't' (INDEX (id, word), ROW_GROUP_SIZE 10000)");
    // The keys reach past both ends of the table, so their range rules out nothing.
    run(
        "COPY (SELECT i * 31 - 31 AS id, 'w' || (i * 31 - 31) AS word FROM range(1000) AS r(i)) TO 'few'");
    for (String from :
        List.of(
            "t JOIN few USING (id)",
            "t JOIN few USING (word)",
            "t WHERE id IN (SELECT id FROM few)")) {
      assertThat(rows("SELECT count(*), max(t.word) FROM " + from)).containsExactly("968|w9982");
      assertHit(from);
    }
    assertThat(rows("FROM t WHERE id NOT IN (SELECT id FROM few)")).hasSize(30000 - 968);
    assertThat(rows("FROM t WHERE word LIKE 'w1234%'")).hasSize(11);
    assertHit("LIKE");
    try (PreparedStatement prepared =
        connection.prepareStatement("FROM t WHERE word = ? OR word LIKE ?")) {
      prepared.setString(1, "w77");
      prepared.setString(2, "w1234%");
      int count = 0;
      for (ResultSet result = prepared.executeQuery(); result.next(); ) {
        count++;
      }
      assertThat(count).isEqualTo(12);
    }
    assertHit("parameters");
  }

  @Test
  void aDecimalKeyIsLookedUpByKeysOfAWiderType() throws SQLException {
    run(
        "COPY (SELECT (i * 7919 % 30000)::DECIMAL(9,0) AS id FROM range(30000) AS r(i)) TO 't' (INDEX id, BLOOM id)");
    for (String key :
        List.of("i * 31 - 31", "(CASE WHEN i = 0 THEN 1e30 ELSE i * 31 - 31 END)::DECIMAL(38,0)")) {
      run("COPY (SELECT " + key + " AS id FROM range(1000) AS r(i)) TO 'few' (OVERWRITE)");
      assertThat(rows("SELECT count(*) FROM t JOIN few USING (id)")).containsExactly("968");
      assertHit(key);
    }
  }

  private void assertHit(String what) throws SQLException {
    assertThat(rows("SELECT index_hits FROM sys.last_query")).as(what).containsExactly("1");
  }
}
