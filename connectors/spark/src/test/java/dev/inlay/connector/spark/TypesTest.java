package dev.inlay.connector.spark;

import static dev.inlay.connector.spark.Frames.metrics;
import static dev.inlay.connector.spark.Frames.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class TypesTest extends LocalSpark {
  /** A value in Inlay's SQL, then Spark's type and text for it. */
  private static final String VALUES =
      """
      true | boolean | true
      -7::TINYINT | tinyint | -7
      -300::SMALLINT | smallint | -300
      70000 | int | 70000
      9223372036854775807 | bigint | 9223372036854775807
      0.1::REAL | float | 0.1
      'NaN'::DOUBLE | double | NaN
      -12.5::DECIMAL(9,2) | decimal(9,2) | -12.50
      9000000000000000000::DECIMAL(20,0) | decimal(20,0) | 9000000000000000000
      '1234567890123456789012345678.5'::DECIMAL(38,1) | decimal(38,1) | 1234567890123456789012345678.5
      '1234567890123456789012345678901234567890.5'::DECIMAL(50,1) | string | 1234567890123456789012345678901234567890.5
      'é😀' | string | é😀
      'ab'::BLOB | binary | ab
      '00112233-4455-6677-8899-aabbccddeeff'::UUID | string | 00112233-4455-6677-8899-aabbccddeeff
      DATE '1500-02-28' | date | 1500-02-28
      '10:11:12.123456789'::TIME | string | 10:11:12.123456789
      TIMESTAMP '1500-02-28 01:02:03.000004' | timestamp_ntz | 1500-02-28 01:02:03.000004
      '2024-03-04 01:02:03+01'::TIMESTAMPTZ | timestamp | 2024-03-04 00:02:03
      '1969-12-31 23:59:59.999999'::TIMESTAMP(9) | timestamp_ntz | 1969-12-31 23:59:59.999999
      [[1, NULL], [], NULL] | array<array<int>> | [[1, null], [], null]
      MAP {'a': [1.5::DOUBLE]} | map<string,array<double>> | {a -> [1.5]}
      {'a': 1, 'b': {'c': 'x'}} | struct<a:int,b:struct<c:string>> | {1, {x}}
      """;

  @Test
  void everyTypeArrivesWithItsValuesAndNulls() throws SQLException {
    spark.conf().set("spark.sql.timeType.enabled", false);
    List<String[]> cases = VALUES.lines().map(line -> line.split(" \\| ")).toList();
    String columns =
        IntStream.range(0, cases.size())
            .mapToObj(i -> "CASE WHEN range = 1 THEN %s END AS c%s".formatted(cases.get(i)[0], i))
            .collect(Collectors.joining(", "));
    copy("SELECT " + columns + " FROM range(2)", "'t.parquet'");

    Dataset<Row> frame = reader().load(path("t.parquet"));
    assertThat(Stream.of(frame.schema().fields()).map(field -> field.dataType().catalogString()))
        .containsExactlyElementsOf(cases.stream().map(each -> each[1]).toList());
    String[] texts =
        Stream.of(frame.columns()).map(name -> "string(" + name + ")").toArray(String[]::new);
    for (boolean generated : new boolean[] {true, false}) {
      spark.conf().set("spark.sql.codegen.wholeStage", generated);
      assertThat(rows(frame.selectExpr(texts)))
          .containsExactly(
              String.join("|", Collections.nCopies(cases.size(), "null")),
              cases.stream().map(each -> each[2]).collect(Collectors.joining("|")));
    }
  }

  @Test
  void timeIsSparksOwnWhereThatIsTurnedOn() throws SQLException {
    spark.conf().set("spark.sql.timeType.enabled", true);
    copy("SELECT '10:11:12.123456789'::TIME AS t", "'t.parquet'");
    Dataset<Row> frame = reader().load(path("t.parquet"));
    assertThat(frame.schema().catalogString()).isEqualTo("struct<t:time(9)>");
    assertThat(rows(frame.where("t > TIME '10:11:12.123456'")))
        .containsExactly("10:11:12.123456789");
  }

  @Test
  void nanosecondsAreLostOnlyOnRequest() throws SQLException {
    copy("SELECT '1969-12-31 23:59:59.123456789'::TIMESTAMP(9) AS t", "'t.parquet'");
    assertThatThrownBy(() -> rows(reader().load(path("t.parquet"))))
        .hasMessageContaining("Column t has the value 1969-12-31 23:59:59.123456789");
    assertThat(rows(reader("nanoseconds", "truncate").load(path("t.parquet"))))
        .containsExactly("1969-12-31T23:59:59.123456");
    assertThat(rows(reader("nanoseconds", "text").load(path("t.parquet"))))
        .containsExactly("1969-12-31 23:59:59.123456789");
  }

  @Test
  void namesThatDifferOnlyByCaseStayApart() throws IOException {
    write("t.jsonl", "{\"a\": 1, \"A\": 2, \"a_1\": 3}\n");
    Dataset<Row> frame = reader().load(path("t.jsonl"));
    assertThat(frame.columns()).containsExactly("a", "A_2", "a_1");
    assertThat(rows(frame.where("a_2 = 2").select("a_2", "a"))).containsExactly("2|1");
  }

  @Test
  void onlyTheNamedFieldsAreReadAndStructsKeepTheirNulls() throws Exception {
    copy(
        """
        SELECT range AS id, CASE WHEN range > 0 THEN s END AS s, [s] AS l, MAP {'k': s} AS m
        FROM (SELECT range, {'big': md5(range::TEXT), 'n': nullif(range, 1)} AS s FROM range(5000))
        """,
        "'t/k=1/a.parquet' (COMPRESSION none)");
    copy("SELECT -1 AS id, {'big': 'x'} AS s", "'t/k=2/a.parquet'");
    write("t/k=3/a.jsonl", "{\"id\": -2, \"s\": {\"n\": 9, \"big\": \"y\"}}\n");

    Dataset<Row> table = reader().load(path("t"));
    Dataset<Row> cut =
        table.where("id < 3").selectExpr("id", "s IS NULL", "s.n", "string(l.n)", "m['k'].n");
    assertThat(rows(cut))
        .containsExactly(
            "0|true|null|[0]|0",
            "1|false|null|[null]|null",
            "2|false|2|[2]|2",
            "-1|false|null|null|null",
            "-2|false|9|null|null");
    assertThat(Frames.scan(cut).scan().description()).doesNotContain("big:");

    Dataset<Row> all = table.selectExpr("sum(s.n + l.n[0] + m['k'].n)");
    rows(all);
    assertThat(metrics(all).get("bytes_read"))
        .as("less than one of the long fields")
        .isLessThan(5000 * 32);
  }
}
