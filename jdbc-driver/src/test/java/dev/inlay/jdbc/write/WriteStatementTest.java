package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may write, how the statements are spelled, and what JDBC gives back. */
class WriteStatementTest extends WritableLake {
  @ParameterizedTest
  @ValueSource(strings = {"COPY t TO 'u'", "OPTIMIZE t", "VACUUM t"})
  void aWriteNeedsTheKeyAndAConnectionThatIsNotReadOnly(String sql) throws Exception {
    run("COPY (SELECT 1 AS id) TO 't'");
    List<String> before = tree(lake);
    assertThat(connection.isReadOnly()).isFalse();
    assertThat(connection.getMetaData().isReadOnly()).isFalse();
    connection.setReadOnly(true);
    assertRefused(sql).hasMessageContaining("setReadOnly");

    reconnect(lake.toString());
    assertThat(connection.isReadOnly()).isTrue();
    connection.setReadOnly(false);
    assertThat(connection.getMetaData().isReadOnly()).isTrue();
    assertRefused(sql)
        .hasMessageContaining("write=true")
        .hasFieldOrPropertyWithValue("SQLState", "25006");
    assertThat(tree(lake)).isEqualTo(before);
  }

  @Test
  void theirWordsAreStillNames() throws SQLException {
    run(
        "COPY (SELECT 1 copy, 2 vacuum, 3 optimize, 4 format, 5 append, 6 retain, 7 zorder) TO 'copy' (PARTITION_BY format)");
    assertThat(
            rows(
                "SELECT copy + vacuum + optimize + format + append + retain + zorder FROM copy vacuum"))
        .containsExactly("28");
  }

  @Test
  void everyWayToExecuteGivesTheCount() throws SQLException {
    assertThat(statement.executeUpdate("COPY (FROM range(3)) TO 'a'")).isEqualTo(3);
    assertThat(statement.execute("COPY a TO 'b.parquet';")).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(3);
    statement.setMaxRows(1);
    ResultSet count = statement.executeQuery("COPY 'b.parquet' TO 'c'");
    assertThat(count.next()).isTrue();
    assertThat(count.getLong("Count")).isEqualTo(3);
    assertThat(rows("SELECT rows_written FROM sys.last_query")).containsExactly("3");
    assertThat(statement.executeUpdate("VACUUM c")).isZero();
  }

  @Test
  void theQueryAndThePathTakeParameters() throws SQLException {
    try (PreparedStatement copy =
        connection.prepareStatement("COPY (FROM range(9) WHERE range < ? AND range > 0) TO ?")) {
      for (int end : new int[] {3, 6}) {
        copy.setInt(1, end);
        copy.setString(2, "below" + end);
        assertThat(copy.executeUpdate()).isEqualTo(end - 1);
      }
    }
    assertThat(rows("FROM below3")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      (FORMAT PARQUET)                                    | ZSTD         | 1
      WITH (format 'parquet', compression 'snappy',)      | SNAPPY       | 1
      (CODEC "gzip", COMPRESSION_LEVEL 9, OVERWRITE true) | GZIP         | 1
      (COMPRESSION uncompressed, ROW_GROUP_SIZE 1_000)    | UNCOMPRESSED | 3
      (COMPRESSION = none, FILE_SIZE '1 GiB', BLOOM [ID]) | UNCOMPRESSED | 1
      """)
  void optionsAreSpelledAsInDuckDb(String options, String codec, int groups) throws SQLException {
    run("COPY (SELECT range AS id FROM range(2500)) TO 't' " + options);
    assertThat(
            duckDb(
                "SELECT compression, count(*), bool_and(bloom_filter_offset IS NOT NULL) FROM parquet_metadata('$lake/t/*.parquet') GROUP BY 1"))
        .containsExactly(codec + "|" + groups + "|" + options.contains("BLOOM"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      't' (COMPRESION zstd)                         | Did you mean 'COMPRESSION'?
      't' (COMPRESSION snapy)                       | Did you mean 'snappy'?
      't' (COMPRESSION_LEVEL 23)                    | from 1 to 22, not '23'
      't' (COMPRESSION snappy, COMPRESSION_LEVEL 1) | goes with zstd or gzip
      't' (ROW_GROUP_SIZE -1)                       | not '-1'
      't' (FILE_SIZE 64 cows)                       | a size such as 64MB
      't' (OVERWRITE, APPEND)                       | not both
      't' (BLOOM a, BLOOM b)                        | given twice
      't' (BLOOM (aa))                              | Did you mean 'a'?
      't' (PARTITION_BY (a, A))                     | twice
      't' (PARTITION_BY b)                          | no list, map or struct
      't' (DATE_FOLDERS a)                          | takes a DATE
      't/a=1' (PARTITION_BY a)                      | already gives the key
      't' (INDEX (aa))                              | Did you mean 'a'?
      't' (FORMAT iceberg)                          | needs the connector inlay-iceberg.jar
      't.orc'                                       | orc is not supported
      't.tsv' (FORMAT parquet)                      | names a file of tsv
      't.parquet' (PARTITION_BY a)                  | need a folder
      't/_inlay_retired_1'                          | Inlay's own
      ''                                            | is empty
      """)
  void aBadTargetOrOptionIsNamed(String rest, String message) throws IOException {
    assertRefused("COPY (SELECT 1 AS a, [2] AS b) TO " + rest).hasMessageContaining(message);
    assertThat(tree(lake)).isEmpty();
  }

  @Test
  void columnsThatCouldNotBeReadBackAreRefused() {
    assertRefused("COPY (SELECT 1 AS a, 2 AS a) TO 't'")
        .hasMessageContaining("two columns named 'a'");
    assertRefused("COPY (SELECT 1 AS a) TO 't' (PARTITION_BY a)")
        .hasMessageContaining("none is left");
    assertRefused("COPY (SELECT 1 AS partition_date, current_date AS d) TO 't' (DATE_FOLDERS d)")
        .hasMessageContaining("would hide");
  }

  @Test
  void otherFormsAreRefusedByName() {
    assertRefused("COPY t FROM 'x.csv'").hasMessageContaining("COPY FROM");
    assertRefused("EXPLAIN COPY t TO 'u'").hasMessageContaining("EXPLAIN of COPY");
  }
}
