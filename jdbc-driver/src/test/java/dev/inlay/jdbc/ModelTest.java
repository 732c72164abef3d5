package dev.inlay.jdbc;

import static dev.inlay.jdbc.LakeFixture.assertFails;
import static dev.inlay.jdbc.LakeFixture.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
  private static final String CUSTOM =
      "type: 'custom', factory: 'dev.inlay.adapter.InlaySchemaFactory'";

  @TempDir static Path root;
  private static Path fixture;

  @BeforeAll
  static void writeLakes() throws IOException, SQLException {
    List<String> files =
        List.of(
            "lake/stores/zip=02134/open=true/a.parquet",
            "lake/stores/zip=02134/open=false/a.parquet",
            "lake/stores/zip=10001/open=true/a.parquet",
            "lake/events/2024/03/04/a.parquet",
            "lake/events/2024/03/05/a.parquet",
            "other/stores.parquet",
            "other/old/plans/part-0.parquet",
            "odd/2024/rate=1.5/a.parquet",
            "odd/extra/rate=10/a.parquet");
    try (Connection duckDb =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement statement = duckDb.createStatement()) {
      for (int i = 0; i < files.size(); i++) {
        Path file = root.resolve(files.get(i));
        Files.createDirectories(file.getParent());
        statement.execute("COPY (SELECT " + (i + 1) + " AS id) TO '" + file + "'");
      }
    }
    Files.createDirectories(root.resolve("empty"));
    fixture = Files.createDirectories(root.resolve("models")).resolve("fixture.json");
    Files.copy(Path.of("src/test/resources/models/version-1.0.json"), fixture);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM stores ORDER BY id                            | 1 02134 true, 2 02134 false, 3 10001 true
          SELECT * FROM ARCHIVE.stores                                | 6
          SELECT * FROM archive.old.plans                             | 7
          SELECT * FROM "archive.old".plans                           | 7
          SELECT * FROM archive.lumped ORDER BY id                    | 1, 2, 3
          SELECT * FROM archive.own                                   | 6
          SELECT * FROM archive.borrowed ORDER BY id                  | 1, 2, 3
          SELECT id FROM journal FOR '2024-03-05'                     | 5
          SELECT * FROM news                                          | 4
          SELECT größe FROM zips WHERE zip = '02134'                  | 1
          SELECT sales.zips.zip FROM sales.zips ORDER BY 1            | 02134, 10001
          SELECT sales.stores.id FROM stores WHERE NOT open           | 2
          SELECT z.a FROM zips z(a, b) ORDER BY 1 LIMIT 1             | 02134
          WITH stores AS (SELECT 0 AS id) SELECT count(*) FROM zips   | 2
          WITH zips AS (SELECT 0 AS id) SELECT * FROM zips            | 0
          """)
  void theStoredFormatIsRead(String sql, String expected) throws SQLException {
    try (Connection connection = open(fixture)) {
      assertThat(rows(connection, sql)).isEqualTo(expected);
    }
  }

  @Test
  void aTableMayBeAPatternAndPathsStartAtTheDirectory() throws IOException, SQLException {
    String json =
        """
        {"version": "1.0", "defaultSchema": "s", "schemas": [{"name": "s", "type": "custom",
          "factory": "dev.inlay.adapter.InlaySchemaFactory", "operand": {"directory": "other",
            "tables": [{"name": "t", "path": "lake/st*/zip=0*/**", "keys": {"zip": "VARCHAR"}}]}}]}
        """;
    try (Connection connection = open(Files.writeString(root.resolve("pattern.json"), json))) {
      assertThat(rows(connection, "SELECT id, zip FROM t ORDER BY 1"))
          .isEqualTo("1 02134, 2 02134");
      assertThat(rows(connection, "SELECT id FROM 'old/**'")).isEqualTo("7");
    }
  }

  @Test
  void conditionsPassThroughViewsAndKeptPlans() throws SQLException {
    try (Connection connection = open(fixture)) {
      assertThat(rows(connection, "SELECT id FROM open_stores WHERE zip = '10001'")).isEqualTo("3");
      assertThat(rows(connection, "SELECT id FROM open_stores WHERE zip = '02134'")).isEqualTo("1");
      assertThat(rows(connection, "SELECT files_read, folders_listed FROM sys.last_query"))
          .isEqualTo("1 3");
    }
  }

  @Test
  void metaDataListsSchemasAndViews() throws SQLException {
    try (Connection connection = open(fixture)) {
      DatabaseMetaData metaData = connection.getMetaData();
      assertThat(connection.getSchema()).isEqualTo("sales");
      assertThat(texts(metaData.getSchemas(), "TABLE_SCHEM"))
          .containsExactly("archive", "archive.old", "sales", "sys");
      assertThat(texts(metaData.getTables(null, "sales", null, null), "TABLE_TYPE", "TABLE_NAME"))
          .containsExactly(
              "TABLE events",
              "TABLE journal",
              "TABLE stores",
              "VIEW news",
              "VIEW open_stores",
              "VIEW zips");
      assertThat(
              texts(metaData.getColumns(null, "sales", "zips", null), "COLUMN_NAME", "TYPE_NAME"))
          .containsExactly("zip VARCHAR", "größe BIGINT");
    }
  }

  @Test
  void aModelMayBeTheLocationOrAProperty() throws SQLException {
    Properties properties = new Properties();
    properties.put("model", fixture.toString());
    try (Connection located = DriverManager.getConnection("jdbc:inlay:" + fixture.toUri());
        Connection given = DriverManager.getConnection("jdbc:inlay:", properties);
        Connection keyed = DriverManager.getConnection("jdbc:inlay:;threads=1;model=" + fixture)) {
      assertThat(List.of(located.getSchema(), given.getSchema(), keyed.getSchema()))
          .containsOnly("sales");
    }
    assertFails(
        "08001", () -> DriverManager.getConnection("jdbc:inlay:" + root + ";model=" + fixture));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkAndWindowsLineEndsChangeNothing(String charset)
      throws IOException, SQLException {
    String text = (char) 0xFEFF + Files.readString(fixture).replaceAll("\r?\n", "\r\n");
    Path model = fixture.resolveSibling("windows.json");
    Files.writeString(model, text, Charset.forName(charset));
    try (Connection connection = open(model)) {
      assertThat(rows(connection, "SELECT sum(größe) FROM zips")).isEqualTo("2");
    }
    Files.writeString(model, text.replace("\"cache\"", "\"cash\""), Charset.forName(charset));
    assertFails("08001", () -> open(model)).hasMessageContaining("line 12, at schemas[0].cash");
  }

  @Test
  void anotherEncodingIsRefused() throws IOException {
    Path model = fixture.resolveSibling("latin.json");
    Files.writeString(model, Files.readString(fixture), StandardCharsets.ISO_8859_1);
    assertFails("08001", () -> open(model)).hasMessageContaining("line 33: The text is not UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {name: 's' tables: []}                          | [0].name: Invalid JSON: Unexpected character ('t'
          {name: 's', tabels: []}                         | [0].tabels: Unknown key 'tabels'. Did you mean 'tables'?
          {name: 7}                                       | [0].name: Expected text, not 7
          {name: 's', name: 't'}                          | [0].name: The key 'name' is given twice
          {tables: []}                                    | [0]: The key 'name' is missing
          {name: 's'}, {name: 'S'}                        | [1].name: The name 'S' is used twice
          {name: 'sys'}                                   | [0].name: The schema 'sys' is Inlay's own
          {name: 's', type: 'jdbc', jdbcUrl: 'x'}         | [0].type: A model for jdbc:inlay: holds Inlay's schemas and views, not a jdbc schema
          {name: 's', functions: [{className: 'x'}]}      | [0].functions: A model for jdbc:inlay: holds Inlay's schemas and views, not functions
          {name: 's', lattices: [{}]}                     | [0].lattices: A model for
          {name: 's', type: 'custom', factory: 'a.B'}     | [0].factory: Inlay loads no class
          {name: 's', tables: [{name: 't', factory: 'B'}]} | [0].tables[0].factory: Inlay loads no class
          {name: 's', CUSTOM}                             | [0]: The key 'operand' is missing
          {name: 's', CUSTOM, operand: {directory: 'no'}} | [0].operand.directory: No such file or folder
          {name: 's', tables: {}}                         | [0].tables: Expected a list, not an object
          {name: 's', tables: [{name: 't', path: 'x', layout: 'hiv'}]}             | [0].tables[0].layout: Unknown layout 'hiv'. Did you mean 'hive'?
          {name: 's', tables: [{name: 't', path: 'x', keys: {k: 'VARCHR'}}]}       | [0].tables[0].keys.k: Unknown type 'VARCHR'. Did you mean 'VARCHAR'?
          {name: 's', tables: [{name: 't', path: 'x'}, {name: 'T', sql: 'x'}]}     | [0].tables[1].name: The name 'T' is used twice
          {name: 's', tables: [{name: 'v', type: 'view', sql: 'x', path: ['no']}]} | [0].tables[0].path: Unknown schema 'no'
          """)
  void aMistakeNamesTheFileTheLineAndTheKey(String schemas, String expected) throws IOException {
    Path model = write(schemas);
    assertFails("08001", () -> open(model))
        .hasMessageStartingWith(model + ", line 2, at schemas" + expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                  | line 1: The model is empty
          []                                  | line 1: Expected an object, not a list
          {version: '2.0', novelty: 1}        | at version: Inlay reads version 1.0, not 2.0
          {schemas: []}                       | line 1: The key 'version' is missing
          {version: 1, schemas: []}           | at schemas: A model needs a schema
          {version: '1.0'} {}                 | line 1: There is more text after the end of the model
          {version: '1.0', schemas: [         | at schemas: Invalid JSON: Unexpected end-of-input: expected close marker for Array
          {version: '1.0', defaultSchema: 'sale', schemas: [{name: 'sales'}]} | Unknown schema 'sale'. Did you mean 'sales'?
          """)
  void soDoesAMistakeInTheWhole(String text, String expected) throws IOException {
    Path model = Files.writeString(root.resolve("model.json"), text);
    assertFails("08001", () -> open(model)).hasMessageEndingWith(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sql: 'SELEC 1'                                | sql: In view 's.bad': | (line 1, column 1)
          sql: ['SELECT 1,', 'idd FROM good']           | sql: In view 's.bad': | Unknown column 'idd' (line 2, column 1). Did you mean 'id'?
          sql: 'SELECT ?'                               | sql: In view 's.bad': | without parameters
          sql: 'SELECT * FROM bad'                      | sql: In view 's.bad': | refers to itself: s.bad -> s.bad
          path: 'nowhere'                               | path:                 | No such file or folder
          path: 'lake/stores', keys: {zipp: 'TEXT'}     | path:                 | Did you mean 'zip'?
          path: 'lake/stores', keys: {open: 'DATE'}     | path:                 | its partition key open is DATE
          path: 'odd', layout: 'hive', keys: {rate: 'INT'} | path:              | its partition key rate is INTEGER
          path: 'lake/stores', layout: 'dated'          | path:                 | no data is in a folder named for a day
          path: 'other/stores.parquet', layout: 'dated' | path:                 | is a file
          """)
  void aBrokenTableOrViewFailsOnlyItsUsers(String entry, String place, String problem)
      throws IOException, SQLException {
    Path model =
        write(
            "{name: 's', tables: [{name: 'bad', "
                + entry
                + "},\n"
                + "{name: 'good', path: 'other/stores.parquet'}, {name: 'above', sql: 'TABLE bad'}]}");
    try (Connection connection = open(model)) {
      for (String name : List.of("bad", "above")) {
        assertThatThrownBy(() -> rows(connection, "SELECT * FROM " + name))
            .isInstanceOf(SQLException.class)
            .hasMessageContainingAll(model + ", line 2, at schemas[0].tables[0]." + place, problem);
      }
      DatabaseMetaData metaData = connection.getMetaData();
      assertThat(texts(metaData.getTables(null, "s", null, null), "TABLE_NAME"))
          .containsExactlyInAnyOrder("above", "bad", "good");
      assertThat(texts(metaData.getColumns(null, "s", null, null), "TABLE_NAME"))
          .containsExactly("good");
      assertThat(rows(connection, "SELECT * FROM good")).isEqualTo("6");
    }
  }

  @Test
  void aMistakeInTheStatementIsNotBlamedOnItsView() throws SQLException {
    try (Connection connection = open(fixture)) {
      assertFails("42703", () -> rows(connection, "SELECT zap FROM zips"))
          .hasMessageStartingWith("Unknown column 'zap' (line 1, column 8)");
      assertFails("42P01", () -> rows(connection, "SELECT * FROM zipz"))
          .hasMessageEndingWith("Did you mean 'zips'?");
      assertFails("42000", () -> rows(connection, "SELECT * FROM news FOR TODAY"))
          .hasMessageContaining("'sales.news' is a view");
    }
  }

  @Test
  void aDeclarationOverridesWhatFoldersSuggest() throws IOException, SQLException {
    Path model =
        write(
            """
            {name: 's', CUSTOM, operand: {tables: [
              {name: 'odd', path: 'odd', layout: 'hive', keys: {RATE: 'DECIMAL(4, 2)'}},
              {name: 'undated', path: 'lake/events', layout: 'flat'},
              {name: 'matched', path: 'models/../lake/stores/*/open=true/*.parquet', keys: {zip: 'TEXT'}},
              {name: 'unborn', path: 'empty', layout: 'dated', keys: {zip: 'VARCHAR'}}]}}
            """);
    try (Connection connection = open(model)) {
      assertThat(rows(connection, "SELECT * FROM odd ORDER BY rate")).isEqualTo("8 1.50, 9 10.00");
      assertThat(rows(connection, "SELECT id FROM odd WHERE rate < 2")).isEqualTo("8");
      assertThat(rows(connection, "SELECT id, zip FROM matched")).isEqualTo("1 02134, 3 10001");
      assertThat(rows(connection, "SELECT * FROM undated")).isEqualTo("4, 5");
      assertThat(rows(connection, "SELECT count(zip) FROM unborn FOR TODAY")).isEqualTo("0");
    }
  }

  @Test
  void aSchemaThatHasGoneHidesNoOther() throws IOException, SQLException {
    Path gone = Files.createDirectories(root.resolve("gone"));
    Path model =
        write(
            "{name: 'a', CUSTOM, operand: {directory: 'gone'}}, {name: 'b', CUSTOM, operand: {directory: 'lake'}}");
    try (Connection connection = open(model)) {
      Files.delete(gone);
      assertThat(texts(connection.getMetaData().getTables(null, "b", null, null), "TABLE_NAME"))
          .containsExactly("events", "stores");
      assertThat(rows(connection, "SELECT count(*) FROM b.events")).isEqualTo("2");
      assertFails("08001", () -> rows(connection, "TABLE a.t"))
          .hasMessageContaining("no longer exists");
    }
  }

  @Test
  void mainIsNoOtherSchemasName() throws IOException, SQLException {
    Path model =
        write(
            "{name: 'a', CUSTOM, operand: {directory: 'lake'}}, {name: 'main', CUSTOM, operand: {directory: 'other'}}");
    try (Connection connection = open(model)) {
      assertThat(rows(connection, "TABLE main.stores")).isEqualTo("6");
      assertFails("42P01", () -> rows(connection, "TABLE main.events"));
    }
  }

  /** A model whose schemas start on its second line. */
  private static Path write(String schemas) throws IOException {
    String text = "{version: '1.0', schemas: [\n" + schemas.replace("CUSTOM", CUSTOM) + "]}";
    return Files.writeString(root.resolve("model.json"), text);
  }

  private static Connection open(Path model) throws SQLException {
    return DriverManager.getConnection("jdbc:inlay:model=" + model + ";today=2024-03-05");
  }

  private static String rows(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
    }
    return String.join(", ", rows);
  }
}
