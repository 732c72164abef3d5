package dev.inlay.adapter;

import static dev.inlay.adapter.HostFixture.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InlaySchemaFactoryTest {
  @TempDir static Path lake;
  private static Connection host;

  @BeforeAll
  static void writeLake() throws Exception {
    for (String folder :
        List.of(
            "crm/eu/people",
            "exports",
            "logs/year_2024/month_03/day_04",
            "logs/year_2024/month_03/day_05")) {
      Files.createDirectories(lake.resolve(folder));
    }
    Files.writeString(lake.resolve("broken.parquet"), "This is not Parquet at all");
    HostFixture.write(
        lake,
        """
        SET threads = 1;
        -- Ten row groups. Ids are in order, and every group has codes from all over their range.
        COPY (SELECT i AS id, 'c' || (i % 20 * 10 + i // 2048) AS code, i / 4 AS ratio,
                     TIMESTAMP '2024-01-01' + to_seconds(i) AS seen
              FROM range(20480) t(i)) TO '$lake/events.parquet' (ROW_GROUP_SIZE 2048);
        COPY (SELECT i AS id, ['east', 'west'][1 + i % 2] AS region FROM range(6) t(i))
          TO '$lake/sales' (FORMAT parquet, PARTITION_BY region);
        COPY (SELECT 'four' AS message) TO '$lake/logs/year_2024/month_03/day_04/0.parquet';
        COPY (SELECT 'five' AS message) TO '$lake/logs/year_2024/month_03/day_05/0.parquet';
        COPY (SELECT 'pen' AS product) TO '$lake/exports/products.parquet';
        COPY (SELECT 'Lyon' AS store) TO '$lake/exports/stores.parquet';
        COPY (SELECT 'Ada' AS name) TO '$lake/crm/eu/people/0.parquet';
        COPY (SELECT true AS b, 1::TINYINT AS i8, 2::SMALLINT AS i16, 3 AS i32, 1.5::REAL AS f,
                     1234567890123456789012345.678::DECIMAL(38,3) AS wide, '東京😀' AS s,
                     'ab'::BLOB AS bin, '00112233-4455-6677-8899-aabbccddeeff'::UUID AS u,
                     DATE '2024-03-04' AS d, TIME '10:11:12.345678' AS t,
                     TIMESTAMP '1969-12-31 23:59:59.999999' AS ts,
                     TIMESTAMPTZ '2024-03-04 23:30:00+00' AS tz, [1, NULL, 3] AS list,
                     MAP {'k': 7} AS m, {'city': 'Lyon', 'at': {'x': 1, 'y': 2}} AS address,
                     [{'name': 'oak', 'n': 1}, {'name': 'ash', 'n': 2}] AS items)
          TO '$lake/types.parquet';
        """);
    host = HostFixture.connect(lake, true);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    host.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
      select b, i8 + i16 + i32, f, wide, s, bin from types => true|6|1.5|1234567890123456789012345.678|東京😀|6162
      select u from types where u = UUID '00112233-4455-6677-8899-aabbccddeeff' => 00112233-4455-6677-8899-aabbccddeeff
      select d, t, ts, tz from types => 2024-03-04|10:11:12.345|1969-12-31 23:59:59.999|2024-03-04 23:30:00.000
      select list, list[3], m['k'] from types => [1, null, 3]|3|7
      select address.city, t.address."AT".y from types t where address.city = 'Lyon' => Lyon|2
      select t.address."AT" from types t => [1, 2]
      select i.name from types t, unnest(t.items) i where i.n = 2 => ash
      select t.items[1].name, cardinality(items) from types t => oak|2
      select count(*) from (select * from types) where address is not null => 1
      select name from crm.eu.people => Ada
      select * from exports.products, exports.stores => pen|Lyon
      select count(*) from (select region from sales union select 'north' from types) => 3
      select count(*) from sales s where exists (select 1 from events e where e.id = s.id + 20478) => 2
      select count(*) over () from sales limit 1 => 6
      select count(*) from (select id from events limit 7) where id > 4 => 2
      select (select count(*) from events e where e.id < s.id) from sales s where s.id = 4 => 4
      select count(*) from sales s left join events e on e.id = s.id and e.id > 3 where e.id is null => 4
      select count(distinct region), max(region) from sales => 2|west
      select count(*) from (select region, count(*) from sales group by rollup(region)) => 3
      select count(*) from types where wide > 1.5 and bin = x'6162' => 1
      """)
  void givesTheHostValuesItCanUse(String sql, String row) throws SQLException {
    assertThat(rows(host, sql)).containsExactly(row);
  }

  @Test
  void returnsEveryTypeUnderAStar() throws SQLException {
    assertThat(rows(host, "select * from types"))
        .singleElement()
        .asString()
        .contains("東京😀", "Lyon", "oak");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
      select code from events where id = 5 and ratio > 1 => columns=[id, code, ratio], prune=[=(id, 5)])
      select id from events where code like 'c1%' => prune=[LIKE(code, 'c1%')])
      select id from events where id between 3 and ? => prune=[>=(id, 3), <=(id, ?0)])
      select address.city from types => columns=[address.city])
      select code from events limit 3 => columns=[code], fetch=[3])
      select id from events order by id desc limit 3 => columns=[id], order=[id DESC], fetch=[3])
      select code from events order by code limit 3 => columns=[code])
      select count(*), max(id) from events => aggregates=[COUNT(), MAX(id)])
      select max(seen) from events => columns=[seen])
      """)
  void explainShowsWhatWasPushed(String sql, String scan) throws SQLException {
    try (Statement statement = host.createStatement()) {
      assertThat(rows(statement.executeQuery("explain plan for " + sql)).get(0))
          .contains("EnumerableInlayScan", scan);
    }
  }

  @Test
  void skipsRowGroupsByStatistics() throws SQLException {
    assertThat(rows(host, "select code from events where id in (5000, 5001)"))
        .containsExactly("c2", "c12");
    assertThat(counters("row_groups_read, row_groups_skipped_by_stats")).isEqualTo("1|9");
    assertThat(rows(host, "select id from events where seen = timestamp '2024-01-01 00:00:07'"))
        .containsExactly("7");
    assertThat(counters("row_groups_read, row_groups_skipped_by_stats")).isEqualTo("1|9");
  }

  @Test
  void skipsRowGroupsByBloom() throws SQLException {
    assertThat(rows(host, "select count(*) from events where code = ?", "c53"))
        .containsExactly("103");
    assertThat(counters("row_groups_read, row_groups_skipped_by_bloom")).isEqualTo("1|9");
  }

  @Test
  void readsEverythingWithoutPushdown() throws SQLException {
    try (Connection plain = HostFixture.connect(lake, false)) {
      assertThat(rows(plain, "select code from events where id = 5000")).containsExactly("c2");
      assertThat(rows(plain, "select row_groups_read from sys.last_query")).containsExactly("10");
    }
  }

  @Test
  void prunesPartitions() throws SQLException {
    assertThat(rows(host, "select id from sales where region = 'west'"))
        .containsExactly("1", "3", "5");
    assertThat(counters("files_read")).isEqualTo("1");
    assertThat(
            rows(
                host,
                "select message from logs where partition_date > date '2024-03-05' - interval '1' day"))
        .containsExactly("five");
    assertThat(counters("files_read")).isEqualTo("1");
  }

  @Test
  void answersFromMetadataAndStopsEarly() throws SQLException {
    assertThat(rows(host, "select count(*), min(id), max(id) from events"))
        .containsExactly("20480|0|20479");
    assertThat(counters("row_groups_read")).isEqualTo("0");
    assertThat(rows(host, "select id from events limit ? offset 1", 2)).containsExactly("1", "2");
    assertThat(counters("row_groups_read")).isEqualTo("1");
    assertThat(rows(host, "select id from events order by id desc nulls last, code limit 1"))
        .containsExactly("20479");
    assertThat(Integer.parseInt(counters("row_groups_read"))).isLessThan(10);
  }

  @Test
  void aConstantThatFailsIsLeftToTheHost() throws SQLException {
    assertThat(rows(host, "select count(*) from sales where id >= 0 or id = 1 / cast(? as int)", 1))
        .containsExactly("6");
    assertThatThrownBy(() -> rows(host, "select id from sales where id = 1 / cast(? as int)", 0))
        .hasStackTraceContaining("by zero");
  }

  @Test
  void aPreparedStatementSeesNewFiles(@TempDir Path growing) throws Exception {
    Files.createDirectory(growing.resolve("t"));
    HostFixture.write(growing, "COPY (SELECT 1 AS id) TO '$lake/t/1.parquet'");
    try (Connection connection = HostFixture.connect(growing, true);
        PreparedStatement statement = connection.prepareStatement("select max(id) from t")) {
      assertThat(rows(statement.executeQuery())).containsExactly("1");
      HostFixture.write(
          growing,
          "COPY (SELECT 2 AS id) TO '$lake/t/2.parquet'; COPY (SELECT 3 AS id) TO '$lake/later.parquet'");
      assertThat(rows(statement.executeQuery())).containsExactly("2");
      assertThat(rows(connection, "select id from later")).containsExactly("3");
    }
  }

  @Test
  void obeysTheCancelFlagAndTheTimeout() throws SQLException {
    String endless =
        "select count(*) from events a, events b, events c where a.id + b.id + c.id < 0";
    try (Statement statement = host.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> rows(statement.executeQuery(endless)))
          .hasStackTraceContaining("past its timeout");
    }
    try (Statement statement = host.createStatement();
        ResultSet result = statement.executeQuery("select id from events")) {
      assertThat(result.next()).isTrue();
      statement.cancel();
      assertThatThrownBy(result::next).hasMessageContaining("cancel");
    }
  }

  @Test
  void listsNestedSchemasAndEvenABrokenTable() throws SQLException {
    assertThat(rows(host.getMetaData().getTables(null, "lake", "%", null)))
        .extracting(row -> row.split("\\|")[2])
        .containsExactlyInAnyOrder("broken", "events", "logs", "sales", "types");
    assertThat(rows(host.getMetaData().getColumns(null, "lake", "%", "%")))
        .extracting(row -> row.split("\\|")[2])
        .containsOnly("events", "logs", "sales", "types");
    for (String select : List.of("*", "id", "count(*)")) {
      assertThatThrownBy(() -> rows(host, "select " + select + " from broken"))
          .hasStackTraceContaining("broken.parquet");
    }
    assertThatThrownBy(() -> rows(host, "select * from crm.people"))
        .hasStackTraceContaining("not found");
  }

  @Test
  void aModelNamesADirectoryBesideIt() throws Exception {
    String model =
        """
        {"version": "1.0", "defaultSchema": "s", "schemas": [{
          "name": "s", "type": "custom", "factory": "dev.inlay.adapter.InlaySchemaFactory",
          "operand": {"directory": "crm", %s},
          "tables": [{"name": "names", "type": "view", "sql": "select \\"name\\" from \\"eu\\".\\"people\\""}]}]}
        """;
    Path file =
        Files.writeString(lake.resolve("_model.json"), model.formatted("\"schema_files\": 5"));
    String url = "jdbc:calcite:lex=JAVA;model=" + file;
    try (Connection connection = DriverManager.getConnection(url)) {
      assertThat(rows(connection, "select name from names")).containsExactly("Ada");
    }
    Files.writeString(file, model.formatted("\"pushdwn\": false"));
    assertThatThrownBy(() -> DriverManager.getConnection(url))
        .hasStackTraceContaining("Unknown key 'pushdwn'");
  }

  @Test
  void aModelGivesATablesFormatAndOptions(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("t.log"), "{\"id\": 1, \"v\": \"a\"}\n{\"v\": \"b\", \"id\": 2}\n");
    String model =
        """
        {"version": "1.0", "defaultSchema": "s", "schemas": [{
          "name": "s", "type": "custom", "factory": "dev.inlay.adapter.InlaySchemaFactory",
          "operand": {"tables": [{"name": "t", "path": "t.log", "format": "jsonl",
            "options": {"columns": {"v": "VARCHAR", "id": "DOUBLE"}}}]}}]}
        """;
    Path file = Files.writeString(folder.resolve("model.json"), model);
    try (Connection connection =
        DriverManager.getConnection("jdbc:calcite:lex=JAVA;model=" + file)) {
      assertThat(rows(connection, "select * from t where id > 1")).containsExactly("b|2.0");
      assertThat(rows(connection, "select count(*), max(id) from t")).containsExactly("2|2.0");
    }
  }

  private static String counters(String columns) throws SQLException {
    return rows(host, "select " + columns + " from sys.last_query").get(0);
  }
}
