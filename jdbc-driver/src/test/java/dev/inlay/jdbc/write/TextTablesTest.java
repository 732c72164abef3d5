package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text files as tables: named by functions and models, and met by the statements that write. */
class TextTablesTest extends WritableLake {
  private static final String ROWS =
      """
      SELECT * FROM (VALUES (1, 'a;b, "c"', 0.5::DOUBLE, DATE '2020-03-04', true),
        (2, '', 'NaN'::DOUBLE, NULL, false), (3, NULL, '-Infinity'::DOUBLE, NULL, NULL),
        (NULL, '', NULL, NULL, NULL), (5, ' x' || chr(10), 1e300, NULL, NULL)) t(id, v, f, d, b)""";

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.tsv.gz", "t.csv.zst", "t.ndjson", "t.jsonl.zst"})
  void whatIsWrittenReadsBack(String file) throws SQLException {
    for (String query :
        List.of(
            ROWS,
            "SELECT 'a;b;c' AS \"x;y;z\", 'd' AS w",
            "SELECT 'n' AS region, 5 AS \"1\", 6 AS \"2\"",
            "SELECT v FROM (" + ROWS + ")",
            "SELECT id FROM (" + ROWS + ")")) {
      run("COPY (%s) TO '%s' (OVERWRITE)".formatted(query, file));
      assertThat(rows("FROM t")).as(query).isEqualTo(rows(query));
    }
  }

  @Test
  void aRowOfNullsReadsBack() throws SQLException {
    run("COPY (FROM (VALUES ('a', 1), (NULL, NULL), ('b', 2)) t(v, id)) TO 't.csv'");
    assertThat((Throwable) statement.getWarnings()).isNull();
    assertThat(rows("FROM t")).containsExactly("a|1", "null|null", "b|2");
  }

  @Test
  void warnsOfARowThatLooksEmpty() throws SQLException {
    run("COPY (FROM (VALUES ('x', 'a'), (NULL, NULL), ('y', 'b')) t(id, v)) TO 't.csv'");
    assertThat((Throwable) statement.getWarnings()).hasMessageContaining("keep_empty_rows");
    String read = "FROM read_csv('t.csv', header = true%s)";
    assertThat(rows(read.formatted(""))).containsExactly("x|a", "y|b");
    assertThat((Throwable) statement.getWarnings()).hasMessageContaining("only separators");
    assertThat(rows(read.formatted(", keep_empty_rows = true")))
        .containsExactly("x|a", "null|null", "y|b");
  }

  @Test
  void aFunctionReadsItsFormatWhateverTheExtension() throws Exception {
    put("logs/a.dat", "id,v\n1,a\n");
    put("logs/b.txt", "id,v\n2,b\n");
    put("logs/README.md", "Not data");
    put("x.json", "{\"id\": 3}\n");
    assertThat(rows("FROM read_csv('logs/*.dat')")).containsExactly("1|a");
    assertThat(rows("FROM read_csv_auto('logs')")).containsExactly("1|a", "2|b");
    assertThat(rows("FROM read_csv(['logs/b.txt', 'logs/a.dat'])")).containsExactly("2|b", "1|a");
    assertThat(rows("FROM read_ndjson('x.json') UNION ALL FROM 'x.json'"))
        .containsExactly("3", "3");
  }

  @Test
  void aFunctionNeverReadsAnotherFormat() throws Exception {
    run("COPY (SELECT 1 AS v) TO 't/k=1/a.parquet'");
    put("t/k=2/b.csv", "v\n2\n");
    put("t/k=1/export.csv", "v\n3\n");
    assertThat(rows("FROM 't'")).containsExactly("1|1", "2|2");
    assertThat(rows("FROM read_csv('t')")).containsExactly("3|1", "2|2");
    assertThat(rows("FROM read_parquet('t') WHERE k = 1")).containsExactly("1|1");
    assertThatThrownBy(() -> rows("FROM read_parquet('t')"))
        .hasMessageContaining("b.csv is a csv file");
    assertRefused("FROM read_csv('t/k=1/a.parquet')").hasMessageContaining("is a parquet file");
    assertRefused("FROM read_parquet('t/k=2/b.csv')").hasMessageContaining("Parquet");
  }

  @Test
  void optionsTellTablesAndPlansApart() throws Exception {
    put("t.csv", "1,2\n3,4\n");
    String query =
        "SELECT a FROM read_csv('t.csv', header := false, columns => {%s}, union_by_name = true)";
    assertThat(rows(query.formatted("'a': 'INTEGER', 'b': 'INTEGER'"))).containsExactly("1", "3");
    assertThat(rows(query.formatted("'b': 'INTEGER', 'a': 'INTEGER'"))).containsExactly("2", "4");
    assertRefused("FROM read_csv('t.csv', heder = true)")
        .hasMessageContaining("Did you mean 'header'?");
    assertRefused("FROM read_csv('t.csv', header = 1, HEADER = 0)").hasMessageContaining("twice");
    assertRefused("FROM read_csv('t.csv', filename = 'x')").hasMessageContaining("true or false");
  }

  @Test
  void aModelGivesFormatAndOptions() throws Exception {
    put("t.txt", "007|x\n");
    String model =
        """
        {version: '1.0', schemas: [{name: 's', tables: [{name: 't', path: 't.txt', format: '%s',
          options: {%s: '|', header: false, columns: {id: 'INTEGER', v: 'VARCHAR'}}}]}]}""";
    put("m.json", model.formatted("CSV", "delim"));
    reconnect(lake + "/m.json");
    assertThat(rows("SELECT v, id + 1 FROM t")).containsExactly("x|8");
    put("m.json", model.formatted("csv", "delin"));
    assertThatThrownBy(() -> reconnect(lake + "/m.json"))
        .hasMessageContaining("line 2, at schemas[0].tables[0].options: Unknown option 'delin'");
    put("m.json", model.formatted("xls", "delim"));
    assertThatThrownBy(() -> reconnect(lake + "/m.json"))
        .hasMessageContaining("tables[0].format: Unknown format 'xls'");
  }

  @ParameterizedTest
  @CsvSource({"csv, parquet", "parquet, jsonl"})
  void appendedRowsNeitherHideNorAreHidden(String first, String other) throws Exception {
    String copy =
        "COPY (SELECT %d AS k, 1.5 AS v, NULL::INTEGER AS n) TO 't' (FORMAT %s, PARTITION_BY k, APPEND)";
    run(copy.formatted(1, first));
    run(copy.formatted(1, first));
    assertRefused(copy.formatted(1, other)).hasMessageContaining("Parquet hides");
    run(copy.formatted(2, other));
    assertThat(rows("SELECT k, count(v) FROM t GROUP BY k ORDER BY k"))
        .containsExactly("1|2", "2|1");
  }

  @Test
  void overwritingWithTextRetiresWhatParquetHid() throws Exception {
    run("COPY (SELECT 1 AS v) TO 't'");
    run("COPY (SELECT 2 AS v) TO 't/export.csv'");
    assertThat((Throwable) statement.getWarnings())
        .hasMessageContaining("only the rows of its Parquet");
    run("COPY (SELECT 3 AS v) TO 't' (FORMAT csv, COMPRESSION zstd, OVERWRITE)");
    assertThat(rows("FROM t")).containsExactly("3");
    assertThat(rows("VACUUM t RETAIN 0 HOURS").get(0)).startsWith("2|");
    assertThat(rows("FROM t")).containsExactly("3");
  }

  @Test
  void optimizeRefusesTextAndTheRestDescribeIt() throws Exception {
    put("t/part-1.csv", "id,v\n1,a\n");
    put("t/part-2.csv", "id,v\n2,b\n");
    List<String> before = tree(lake);
    assertRefused("OPTIMIZE t").hasMessageContaining("part-1.csv is csv");
    assertThat(tree(lake)).isEqualTo(before);
    assertThat(rows("DESCRIBE t").get(0)).startsWith("id|BIGINT");
    assertThat(rows("SELECT id FROM t WHERE _file LIKE '%2.csv'")).containsExactly("2");
    assertThatThrownBy(() -> rows("FROM parquet_metadata(t)"))
        .hasMessageContaining("not a Parquet file");
  }
}
