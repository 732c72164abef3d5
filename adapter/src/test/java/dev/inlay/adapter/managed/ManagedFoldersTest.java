package dev.inlay.adapter.managed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.adapter.InlaySchemaFactory;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.catalog.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.jdbc.CalciteConnection;
import org.junit.jupiter.api.Test;

/** Each way to a managed folder reads it through its format, or is refused. */
class ManagedFoldersTest extends ManagedLake {
  private static final String CATALOG =
      "catalog: {type: 'iceberg-rest', uri: 'http://127.0.0.1:1', token: 'sesame'%s}, namespace: 'a.b'";

  @Test
  void itIsATableWhereverItLies() throws IOException {
    new FakeTable(lake.resolve("shop/orders")).commit(List.of(ID, DAY));
    assertThat(rows("SHOW TABLES")).containsExactly("plain", "shop.orders", "t");
    assertThat(session.columns(new TableName("shop", "orders")))
        .map(Field::name)
        .containsExactly("id", "day");
    assertThat(value("SELECT count(*) FROM shop.orders")).isEqualTo("0");
    assertThat(value("SELECT _file FROM t WHERE id = 1500")).endsWith("t/data/b.parquet");

    open(lake.resolve("t"));
    assertThat(value("SELECT count(*) FROM t")).isEqualTo("1999");
    openModel(
        "tables: [{name: 'x', path: 'lake/t'}, {name: 'y', path: 'lake/t', format: 'parquet'}]");
    assertThat(value("SELECT count(*) FROM x FOR VERSION AS OF 1")).isEqualTo("2000");
    assertRefused("FROM y", "is managed by Iceberg");
  }

  @Test
  void stockCalciteReadsTheNewestVersion() throws SQLException {
    try (Connection host = DriverManager.getConnection("jdbc:calcite:caseSensitive=false");
        Statement statement = host.createStatement()) {
      host.unwrap(CalciteConnection.class)
          .getRootSchema()
          .add("lake", InlaySchemaFactory.open(lake));
      ResultSet rows = statement.executeQuery("SELECT count(label) FROM lake.t WHERE id < 10");
      assertThat(rows.next()).isTrue();
      assertThat(rows.getLong(1)).isEqualTo(9);
    }
  }

  @Test
  void itsFilesAreNeverReadAsPlainOnes() throws IOException {
    rows("COPY plain TO 'mixed/k=1/a.parquet'");
    new FakeTable(lake.resolve("mixed/k=2"));
    for (String from :
        List.of(
            "read_parquet('t')",
            "'t/**'",
            "'t/data'",
            "'t/data/a.parquet'",
            "read_parquet(['t', 'plain.parquet'])",
            "t.data",
            "mixed",
            "'mixed'")) {
      assertRefused("FROM " + from, "is managed by Iceberg");
    }
  }

  @Test
  void aStatementFollowsAChangeOfColumnsAndAConversion() throws IOException {
    assertThat(value("FROM t WHERE id = 1")).hasSizeGreaterThan(40);
    table.commit(List.of(DAY, ID), FIRST);
    assertThat(value("FROM t WHERE id = 1")).isEqualTo("2020-03-04 1");
    table.commit(List.of(ID), FIRST);
    rows("REFRESH t");
    assertThat(rows("DESCRIBE t")).hasSize(1);

    rows("COPY (SELECT 5::BIGINT AS c1) TO 'u/a.parquet'");
    assertThat(value("FROM u")).isEqualTo("5");
    new FakeTable(lake.resolve("u"))
        .commit(List.of(ID, DAY), new FakeTable.Part("a.parquet", "2020-03-04", List.of()));
    assertThat(value("FROM u")).isEqualTo("5 2020-03-04");
  }

  @Test
  void aPlainFolderIsListedOnceForItsColumns() throws IOException {
    rows("COPY plain TO 'flat/a.parquet'");
    openModel("directory: 'lake', tables: [{name: 'declared', path: 'lake/flat'}]");
    for (String table : List.of("declared", "'flat'")) {
      rows("DESCRIBE " + table);
      assertThat(value("SELECT folders_listed FROM sys.last_query")).as(table).isEqualTo("1");
    }
  }

  @Test
  void aMissingConnectorIsNamed() throws IOException {
    Files.createDirectories(lake.resolve("d/_delta_log"));
    for (String from : List.of("d", "'d'", "delta_scan('d')", "table_history('d')")) {
      assertRefused("FROM " + from, "inlay-delta.jar");
    }
  }

  @Test
  void writesAreRefusedAndChangeNothing() throws IOException {
    rows("COPY plain TO 'd/ab/x.parquet'");
    rows("COPY plain TO 'd/y.parquet'");
    Files.createDirectories(lake.resolve("d/_delta_log"));
    List<String> before = everyFile();

    for (String name : List.of("t", "d")) {
      for (String sql :
          List.of(
              "OPTIMIZE %s",
              "VACUUM %s RETAIN 0 HOURS",
              "COPY plain TO '%s' (APPEND)",
              "COPY plain TO '%s' (OVERWRITE)",
              "COPY plain TO '%s/new/deep/x.csv'")) {
        assertRefused(sql.formatted(name), "is managed by");
      }
    }
    open(lake.resolve("d/ab"));
    assertRefused("OPTIMIZE x ORDER BY version", "is managed by");
    assertRefused("COPY (SELECT 1) TO 'z.parquet'", "is managed by");
    openModel("tables: [{name: 'y', path: 'lake/d/y.parquet'}, {name: 't', path: 'lake/t'}]");
    for (String sql :
        List.of("OPTIMIZE y ORDER BY version", "VACUUM y", "OPTIMIZE t", "VACUUM t")) {
      assertRefused(sql, "is managed by");
    }
    assertThat(everyFile()).isEqualTo(before);
  }

  @Test
  void aModelShowsANamespaceOfACatalog() throws IOException {
    FakeFormat.TABLES.put(List.of("sesame", "a", "b", "Orders"), table);
    openModel(CATALOG.formatted(""));
    assertThat(rows("SHOW TABLES")).containsExactly("Orders");
    assertThat(value("SELECT count(word) FROM s.orders FOR VERSION AS OF 0")).isEqualTo("1000");
    assertThat(rows("FROM table_history('s.orders')")).hasSize(3);
    assertThat(value("EXPLAIN FROM orders")).doesNotContain("sesame");
    assertRefused("FROM orderz", "Orders");
    assertRefused("VACUUM orders", "is managed by Iceberg");
    rows("CREATE INDEX ON orders (id)");
    assertThat(value("SELECT table_name, files_indexed FROM sys.indexes")).isEqualTo("Orders 2");
  }

  @Test
  void aCatalogLoadsNoClassAndShowsNoSecret() {
    Map.of(
            ", 'io-impl': 'a.B'", "Unknown key 'io-impl'",
            ", 'rest.auth.type': 'a.B'", "Unknown key",
            ", credential: sesame", "Invalid JSON at credential",
            ", 'header.X-Key': sesame", "Invalid JSON at header.X-Key",
            ", credential: ['sesame']", "Expected text")
        .forEach(
            (more, message) ->
                assertThatThrownBy(() -> openModel(CATALOG.formatted(more)))
                    .hasMessageContaining(message)
                    .hasMessageNotContaining("sesame"));
    assertThatThrownBy(() -> openModel("namespace: 'a'"))
        .hasMessageContaining("'catalog' is missing");
  }

  private List<String> everyFile() throws IOException {
    try (Stream<Path> paths = Files.walk(lake)) {
      return paths
          .map(path -> path + " " + path.toFile().length() + " " + path.toFile().lastModified())
          .sorted()
          .toList();
    }
  }
}
