package dev.inlay.adapter.managed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.type.SimpleType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimeTravelTest extends ManagedLake {
  @Test
  void eachSpellingPicksItsVersion() {
    Map<String, List<String>> byCount =
        Map.of(
            "1000",
            List.of(
                "t FOR VERSION AS OF 0",
                "t for system_version as of 1 - 1 x",
                "t AS x FOR VERSION AS OF '0'",
                "t VERSION AS OF 0 AS x(a, b)",
                "'t' FOR VERSION AS OF 0",
                "iceberg_scan('t', snapshot_from_id = 0, allow_moved_paths = true)",
                "t FOR TIMESTAMP AS OF '2024-01-02 13:59:59'",
                "t FOR SYSTEM_TIME AS OF DATE '2024-01-02'",
                "t FOR VERSION AS OF 1 FOR '2020-03-04'",
                "t FOR '2020-03-05' x FOR VERSION AS OF 2"),
            "2000",
            List.of(
                "t FOR VERSION AS OF 1",
                "t FOR TIMESTAMP AS OF TIMESTAMP '2024-01-02 14:00:00'",
                "t FOR TIMESTAMP AS OF '2024-01-02 12:00:00+00' version",
                "t FOR TIMESTAMP AS OF DATE '2024-01-02' + INTERVAL 15 HOUR"),
            "1999",
            List.of(
                "t", "'t/'", "delta_scan('t')", "t FOR TIMESTAMP AS OF now() - INTERVAL 1 HOUR"));
    byCount.forEach(
        (count, tables) ->
            tables.forEach(
                from ->
                    assertThat(value("SELECT count(*) FROM " + from)).as(from).isEqualTo(count)));
    assertThat(
            value(
                "SELECT version.version, timestamp, of.of FROM plain version, (SELECT of FROM plain) of"))
        .isEqualTo("1 2 3");
  }

  @Test
  void eachMentionHasItsOwnColumns() {
    assertThat(
            value(
                "SELECT a.id FROM t FOR VERSION AS OF 1 a LEFT JOIN t ON a.word = t.label WHERE t.id IS NULL"))
        .isEqualTo("7");
    assertThat(value("DESCRIBE t FOR VERSION AS OF 0")).contains("word").doesNotContain("label");
    assertThat(value("EXPLAIN FROM t FOR VERSION AS OF 1")).contains("t FOR VERSION AS OF 1");
    assertThat(value("EXPLAIN FROM t FOR TIMESTAMP AS OF '2024-01-03'"))
        .contains("t FOR TIMESTAMP AS OF '2024-01-02T22:00:00Z' version=1");
    rows("CREATE VIEW old AS FROM t FOR VERSION AS OF 0");
    assertThat(value("SELECT count(word) FROM old")).isEqualTo("1000");
  }

  @Test
  void aKeptPlanNeverServesAnotherVersion() {
    String inWhere =
        "SELECT count(*) FROM range(3000) WHERE range < (SELECT count(*) FROM t FOR VERSION AS OF %s)";
    List<String> counts = List.of("1000", "2000", "1999");
    for (long version = 0; version < counts.size(); version++) {
      Constant parameter = new Constant(version, SimpleType.BIGINT);
      assertThat(value(inWhere.formatted(version)))
          .isEqualTo(value("SELECT count(*) FROM t FOR VERSION AS OF ?", parameter))
          .isEqualTo(counts.get((int) version));
    }
    String now = "EXPLAIN FROM t FOR TIMESTAMP AS OF now()";
    assertThat(value(now)).isNotEqualTo(value(now));
    String toCome = "EXPLAIN FROM t FOR TIMESTAMP AS OF '9000-01-01'";
    assertThat(value(toCome)).contains("version=2");
    table.commit(List.of(ID, DAY));
    assertThat(value(toCome)).contains("version=3");
  }

  @Test
  void theHistoryIsListedByNameOrPathAtEachExecution() {
    for (String call :
        List.of("table_history('T')", "iceberg_snapshots('./t')", "delta_history(main.t)")) {
      assertThat(value("SELECT version, timestamp, operation, details FROM " + call + " LIMIT 1"))
          .isEqualTo("0 2024-01-01 14:00:00+02 append {}");
    }
    assertThat(value("SELECT max(version) FROM table_history('t')")).isEqualTo("2");
    table.commit(List.of(ID, DAY));
    assertThat(value("SELECT max(version) FROM table_history('t')")).isEqualTo("3");
  }

  @Test
  void mistakesAreNamed() {
    rows("CREATE VIEW v AS FROM t");
    assertRefused(
        "FROM plain FOR VERSION AS OF 1", "Iceberg or Delta table, and 'plain' has no versions");
    assertRefused("FROM v FOR VERSION AS OF 1", "is a view");
    assertRefused("WITH q AS (FROM t) FROM q FOR VERSION AS OF 1", "is a query");
    assertRefused("FROM (FROM t) FOR VERSION AS OF 1", "must follow the name of a table");
    assertRefused("FROM t FOR VERSION AS OF 1 x FOR VERSION AS OF 1", "once");
    assertRefused(
        "FROM t FOR VERSION AS OF -9223372036854775808", "no version -9223372036854775808");
    assertRefused("FROM t FOR VERSION AS OF 9223372036854775808", "fits a BIGINT");
    assertRefused("FROM t FOR VERSION AS OF 1.5", "whole number");
    assertRefused("FROM t FOR VERSION AS OF NULL", "cannot take NULL");
    assertRefused("FROM t FOR VERSION AS OF id", "cannot hold a column");
    assertRefused("FROM t FOR VERSION AS OF (SELECT 1)", "A subquery");
    assertRefused("FROM t FOR TIMESTAMP AS OF 1", "needs a timestamp");
    assertRefused("FROM t FOR TIMESTAMP AS OF 'soon'", "soon");
    assertRefused("FROM t FOR SYSTEM_TIME ALL", "not supported");
    assertRefused("FROM table_history('plain')", "has no versions");
    assertRefused("FROM table_history(v)", "has no versions");
    assertRefused("FROM table_history(nope)", "Unknown table");
    assertRefused("FROM iceberg_scan('plain.parquet')", "takes the folder of one");
    assertRefused(
        "FROM iceberg_scan('t', snapshot_from_id = 8744736658442914487)",
        "no version 8744736658442914487");
    assertRefused("FROM iceberg_scan('t', version = 1)", "snapshot_from_id");
  }
}
