package dev.inlay.adapter.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.catalog.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
  @TempDir private Path lake;
  private Session session;

  @BeforeEach
  void open() throws Exception {
    write("t/p=1/a.parquet", "select 1 id");
    write("t/p=2/a.parquet", "select 2 id union all select 3");
    session =
        Session.open(
            new Settings(
                lake.toString(),
                2,
                1 << 26,
                lake,
                ZoneOffset.UTC,
                LocalDate.of(2024, 3, 5),
                true,
                null,
                LakeOptions.DEFAULTS));
  }

  @AfterEach
  void close() {
    session.close();
  }

  @Test
  void tablesAndSchemasAreListedInOrder() throws Exception {
    write("shop/eu/orders/part-0.parquet", "select 7 id");

    assertThat(session.schemas()).containsExactly("main", "shop.eu", "sys");
    assertThat(session.tables())
        .map(TableName::toString)
        .containsExactly("t", "shop.eu.orders", "sys.indexes", "sys.last_query");
    assertThat(session.columns(new TableName("main", "t")))
        .map(Field::toString)
        .containsExactly("id INTEGER", "p BIGINT");
    assertThat(rows("select shop.eu.orders.id from SHOP.eu.orders")).containsExactly("7");
    assertThat(rows("select id from \"shop.eu\".orders")).containsExactly("7");
    assertThatThrownBy(() -> session.columns(new TableName("main", "nope")))
        .hasMessageContaining("nope");
  }

  @Test
  void aPreparedQuerySeesNewValuesAndNewFiles() throws Exception {
    Query query = session.prepare("select count(*), ? from t where id >= ?");
    assertThat(
            query.columns(
                List.of(new Constant(null, SimpleType.DATE), new Constant(null, SimpleType.NULL))))
        .map(Field::toString)
        .containsExactly("count(*) BIGINT", "? DATE");
    assertThat(rows(query, integer(0), integer(3))).containsExactly("1|0");

    write("t/p=3/a.parquet", "select 4 id");
    assertThat(rows(query, integer(9), integer(2))).containsExactly("3|9");
    assertThatThrownBy(() -> rows(query, integer(1))).hasMessageContaining("2 parameters");
  }

  @Test
  void statementsOfOneShapeKeepTheirOwnLiterals() {
    assertThat(rows("select id from t where id > 0 limit 1")).containsExactly("1");
    assertThat(rows("select id from t where id > 1 limit 2")).containsExactly("2", "3");
  }

  @Test
  void anUnknownNameRenewsTheSchema() throws Exception {
    assertThat(rows("select max(id) from t")).containsExactly("3");
    write("t/p=3/a.parquet", "select 4 id, 'new' note");

    assertThat(rows("select max(note) from t")).containsExactly("new");
    assertThatThrownBy(() -> rows("select nota from t"))
        .hasMessageContaining("Did you mean 'note'?");
  }

  @Test
  void aFolderThatNoLongerFitsHasTheStatementPlannedAgain() throws Exception {
    Query query = session.prepare("select max(p) from t");
    assertThat(rows(query)).containsExactly("2");

    write("t/p=east/a.parquet", "select 4 id");
    assertThat(rows(query)).containsExactly("east");
  }

  @Test
  void aTextThatIsParsedOnceStillFollowsTheSchema() throws Exception {
    String sql = "select * from v order by all";
    rows("create temp view v as select 1 a");
    assertThat(rows(sql)).containsExactly("1");

    rows("create or replace temp view v as select 'x' b, 2 c");
    assertThat(rows(sql)).containsExactly("x|2");
  }

  @Test
  void aPartitionWithoutRowsIsNoGroup() throws Exception {
    write("t/p=3/a.parquet", "select 1 id where false");

    assertThat(rows("select p, count(*) from t group by p order by p"))
        .containsExactly("1|1", "2|2");
    assertThat(rows("select distinct p from t where id > 1")).containsExactly("2");
  }

  @Test
  void forReadsOnlyItsDays() throws Exception {
    write("logs/year_2024/month_03/day_04/a.parquet", "select 4 id");
    write("logs/year_2024/month_03/day_05/a.parquet", "select 5 id");
    write("hive/year=2024/month=3/day=4/a.parquet", "select 4 id");
    write("hive/year=2024/month=3/day=5/a.parquet", "select 5 id");

    for (String table : List.of("logs", "hive")) {
      assertThat(rows("select id from " + table + " for yesterday")).containsExactly("4");
      assertThat(rows("select files_read from sys.last_query")).containsExactly("1");
    }
  }

  @Test
  void lastQueryDescribesThePreviousStatementAndIsNotReplacedByReadingIt() {
    String report =
        "select sql, rows, files_read, elapsed_ms > 0 from sys.last_query where bytes_spilled = 0";
    assertThat(rows("select sql, rows from SYS.LAST_QUERY")).containsExactly("NULL|0");

    rows("select id from t where p = 2");
    assertThat(rows(report)).containsExactly("select id from t where p = 2|2|1|true");
    assertThat(rows(report)).containsExactly("select id from t where p = 2|2|1|true");

    assertThatThrownBy(() -> rows("select 1 / 0")).isInstanceOf(InlayException.class);
    assertThat(rows(report)).containsExactly("select 1 / 0|0|0|true");
  }

  @Test
  void explainGivesLinesOfText() {
    assertThat(session.prepare("explain select 1").columns(List.of()))
        .containsExactly(new Field("plan", SimpleType.VARCHAR));
    assertThat(rows("EXPLAIN select id from t where p = 2"))
        .singleElement()
        .asString()
        .contains("Scan t", "p = 2");
    assertThat(rows("select files_read from sys.last_query")).containsExactly("0");
    assertThat(rows("EXPLAIN ANALYZE select id from t where p = 2"))
        .singleElement()
        .asString()
        .contains("rows=2", "files_read=1");
  }

  @Test
  void aStatementTooDeepForTheStackIsAnOrdinaryError() {
    for (String sql :
        List.of(
            "select " + "(".repeat(100_000) + "1",
            "select id" + "::int".repeat(100_000) + " from t")) {
      assertThatThrownBy(() -> rows(sql))
          .isInstanceOf(InlayException.class)
          .hasMessageContaining("is past the limit sql_");
    }
    assertThat(rows("select count(*) from t")).containsExactly("3");
  }

  @Test
  void aCancelledStatementDoesNotStart() {
    Cancellation cancellation = new Cancellation(Duration.ZERO);
    cancellation.cancel();
    assertThatThrownBy(() -> session.prepare("select 1").execute(List.of(), cancellation))
        .hasMessageContaining("cancelled");
  }

  @Test
  void aCancelledListingDoesNotStart() {
    Cancellation cancellation = new Cancellation(Duration.ZERO);
    cancellation.cancel();
    for (String sql : List.of("show tables", "show tables from main", "show schemas")) {
      assertThatThrownBy(() -> session.prepare(sql).execute(List.of(), cancellation))
          .hasMessageContaining("cancelled");
    }
  }

  private static Constant integer(long value) {
    return new Constant(value, SimpleType.INTEGER);
  }

  private List<String> rows(String sql) {
    return rows(session.prepare(sql));
  }

  private static List<String> rows(Query query, Constant... parameters) {
    List<String> rows = new ArrayList<>();
    try (Result result = query.execute(List.of(parameters), new Cancellation(Duration.ZERO))) {
      Batch batch;
      while ((batch = result.next()) != null) {
        for (int row = 0; row < batch.size(); row++) {
          rows.add(text(result.columns(), batch, row));
        }
      }
    }
    return rows;
  }

  private static String text(List<Field> columns, Batch batch, int row) {
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                batch.column(i).isNull(row)
                    ? "NULL"
                    : ValueText.format(
                        batch.column(i).get(row), columns.get(i).type(), ZoneOffset.UTC))
        .collect(Collectors.joining("|"));
  }

  private void write(String path, String query) throws IOException, SQLException {
    Path file = lake.resolve(path);
    Files.createDirectories(file.getParent());
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = duckDb.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet)");
    }
  }
}
