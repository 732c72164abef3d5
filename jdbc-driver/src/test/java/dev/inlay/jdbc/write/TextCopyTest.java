package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bytes that COPY gives CSV and JSONL files, and what DuckDB makes of them. */
class TextCopyTest extends WritableLake {
  private static final String TEXTS =
      "FROM (VALUES (1, 'a,b'), (2, ''), (3, NULL), (4, 'say \"é\"'), (5, 'x' || chr(10) || '\\')) t(id, v)";

  @Test
  void nullAndEmptyTextStayApart() throws Exception {
    assertThat(written(TEXTS, "t.csv", ""))
        .isEqualTo("id,v\n1,\"a,b\"\n2,\"\"\n3,\n4,\"say \"\"é\"\"\"\n5,\"x\n\\\"\n");
    assertThat(written("SELECT v " + TEXTS + " WHERE id < 4", "one.tsv", ""))
        .isEqualTo("v\n\"a,b\"\n\"\"\n\n");
    assertThat(duckDb("FROM read_csv('$lake/one.tsv', delim = '\t', allow_quoted_nulls = false)"))
        .containsExactly("a,b", "", "null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"t.csv", "t.tsv.gz", "t.csv.zst", "t.ndjson", "t.jsonl.gz", "t.jsonl.zst"})
  void duckDbReadsFilesOfSeveralBlocks(String file) throws SQLException {
    run(
        "COPY (SELECT t.*, repeat('x', 900) AS pad FROM (%s) t, range(300)) TO '%s'"
            .formatted(TEXTS, file));
    String source =
        file.contains("sv") ? "read_csv('$lake/%s', allow_quoted_nulls = false)" : "'$lake/%s'";
    assertThat(
            duckDb(
                "SELECT id, v, count(*) FROM "
                    + source.formatted(file)
                    + " GROUP BY ALL ORDER BY id"))
        .isEqualTo(rows("SELECT id, v, 300 " + TEXTS));
  }

  @Test
  void everyTypeIsWritten() throws Exception {
    reconnect(lake + ";write=true;timezone=Asia/Kolkata");
    String query =
        """
        SELECT true AS b, -1.50 AS n, 'NaN'::DOUBLE AS f, DATE '2020-03-04' AS d,
          TIMESTAMPTZ '2020-03-04 00:00:00.5+00' AS z, INTERVAL '-1' DAY AS i, 'a'::BLOB AS y, NULL AS u,
          {'l': [1, NULL], 'm': MAP {1: chr(1)}} AS s""";
    assertThat(written(query, "t.csv", "(HEADER false)"))
        .isEqualTo(
            "true,-1.50,NaN,2020-03-04,2020-03-04 05:30:00.5+05:30,-1 day,a,,"
                + "\"{\"\"l\"\":[1,null],\"\"m\"\":{\"\"1\"\":\"\"\\u0001\"\"}}\"\n");
    assertThat(written(query, "t.jsonl", ""))
        .isEqualTo(
            """
            {"b":true,"n":-1.50,"f":NaN,"d":"2020-03-04","z":"2020-03-04 05:30:00.5+05:30",\
            "i":"-1 day","y":"a","u":null,"s":{"l":[1,null],"m":{"1":"\\u0001"}}}
            """);
  }

  @Test
  void aFormulaStaysTextUnlessExactBytesAreAskedFor() throws Exception {
    String query =
        "SELECT '=1+1' AS \"@a\", ' +A1' AS b, chr(9) || 'x' AS c, '＝1' AS d, '-2.5' AS e, -2 AS f";
    assertThat(written(query, "a.csv", ""))
        .isEqualTo("'@a,b,c,d,e,f\n'=1+1,' +A1,'\tx,'＝1,-2.5,-2\n");
    assertThat(written(query, "b.csv", "(ESCAPE_FORMULAS false)"))
        .isEqualTo("@a,b,c,d,e,f\n=1+1,\" +A1\",\"\tx\",＝1,-2.5,-2\n");
  }

  @Test
  void optionsAreSpelledAsInDuckDb() throws Exception {
    String query = "SELECT 1.5 AS n, 'NA' AS a, NULL AS b, 'it''s' AS c, DATE '2020-03-04' AS d";
    assertThat(
            written(
                query,
                "a.csv",
                "(FORMAT CSV, HEADER, DELIMITER '.', NULL 'NA', QUOTE '''', ESCAPE '\\', NEW_LINE '\\r\\n', DATEFORMAT '%d/%m/%Y')"))
        .isEqualTo("n.a.b.c.d\r\n'1.5'.'NA'.NA.'it\\'s'.04/03/2020\r\n");
    assertThat(written(query, "b.tsv", "(FORMAT csv, HEADER 0, FORCE_QUOTE *)"))
        .isEqualTo("\"1.5\"\t\"NA\"\t\t\"it's\"\t\"2020-03-04\"\n");
  }

  @Test
  void aFolderIsSplitBySizeAndPartition() throws Exception {
    run(
        "COPY (SELECT range % 2 AS k, md5(range::VARCHAR) AS v FROM range(8000)) TO 't' (FORMAT csv, COMPRESSION gzip, PARTITION_BY k, FILE_SIZE 30kB)");
    List<String> files = tree(lake).stream().filter(name -> name.endsWith(".csv.gz")).toList();
    assertThat(files)
        .hasSizeBetween(6, 8)
        .allMatch(name -> lake.resolve(name).toFile().length() <= 30_000);
    assertThat(
            duckDb("SELECT k, count(DISTINCT v) FROM '$lake/t/*/*.csv.gz' GROUP BY k ORDER BY k"))
        .containsExactly("0|4000", "1|4000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      't.csv' (BLOOM a)                 | BLOOM goes with parquet
      't.jsonl' (ROW_GROUP_SIZE 5)      | ROW_GROUP_SIZE goes with parquet
      't' (HEADER)                      | HEADER goes with csv or tsv, but the FORMAT is parquet
      't.jsonl' (SEP ';')               | DELIMITER goes with csv or tsv
      't.csv' (COMPRESSION snappy)      | gzip or zstd
      't.csv.gz' (COMPRESSION zstd)     | names a file of gzip
      't.csv.gz' (COMPRESSION_LEVEL 10) | levels 1 to 9
      't.csv.gz' (INDEX a)              | not compressed
      't.csv' (FORMAT jsonl)            | names a file of csv
      't.csv' (DELIMITER '"')           | DELIMITER cannot
      't.csv' (NULL ',')                | NULL cannot
      't.csv' (QUOTE 'ab')              | one ASCII punctuation mark
      't.csv' (FORCE_QUOTE (aa))        | Did you mean 'a'?
      """)
  void aBadOptionIsNamed(String rest, String message) throws IOException {
    assertRefused("COPY (SELECT 1 AS a) TO " + rest).hasMessageContaining(message);
    assertThat(tree(lake)).isEmpty();
  }

  private String written(String query, String file, String options) throws Exception {
    run("COPY (%s) TO '%s' %s".formatted(query, file, options));
    return Files.readString(lake.resolve(file));
  }
}
