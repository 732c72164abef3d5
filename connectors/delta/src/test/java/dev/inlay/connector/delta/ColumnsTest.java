package dev.inlay.connector.delta;

import static dev.inlay.connector.delta.TestTable.field;
import static dev.inlay.connector.delta.TestTable.metadata;
import static dev.inlay.connector.delta.TestTable.protocol;
import static dev.inlay.connector.delta.TestTable.struct;
import static dev.inlay.connector.delta.TestTable.with;
import static dev.inlay.connector.delta.TestTable.withStats;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnsTest extends DeltaFixture {
  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void mappedColumnsOutliveRenamesAndDrops(String mode) throws Exception {
    String configuration = "'delta.columnMapping.mode':'" + mode + "'";
    // By id the stored names mean nothing, and by name the stored ids.
    ObjectNode file =
        mode.equals("id")
            ? table.add(
                "a.parquet",
                "SELECT 1 AS c2, 'one' AS c1, [{'y': 5}] AS x",
                "FIELD_IDS {c2: 1, c1: 2, x: {__duckdb_field_id: 3, element: {y: 4}}}")
            : table.add(
                "a.parquet",
                "SELECT 1 AS c1, 'one' AS c2, [{'c4': 5}] AS c3",
                "FIELD_IDS {c2: 1, c1: 2}");
    table.commit(
        protocol("columnMapping"),
        metadata(
            struct(
                mapped("id", "long", 1),
                mapped("word", "string", 2),
                mapped("items", listOf(mapped("n", "integer", 4)), 3),
                mapped("part", "string", 5)),
            "'part'",
            configuration),
        withStats(
            with(file, "'partitionValues':{'c5':'p'}"),
            "'numRecords':1,'minValues':{'c1':1},'maxValues':{'c1':1}"));
    table.commit(
        metadata(
            struct(
                mapped("key", "long", 1),
                mapped("word", "string", 6),
                mapped("id", listOf(mapped("amount", "integer", 4)), 3),
                mapped("region", "string", 5)),
            "'region'",
            configuration));
    assertThat(sql.rows("SELECT * FROM t FOR VERSION AS OF 0"))
        .containsExactly("1|one|[{\"n\":5}]|p");
    assertThat(sql.rows("SELECT key, word, id, region FROM t WHERE key = 1 AND region = 'p'"))
        .containsExactly("1|null|[{\"amount\":5}]|p");
    Files.delete(table.root.resolve("a.parquet"));
    assertThat(sql.rows("SELECT * FROM t WHERE key = 2 OR region = 'q'")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean       | true                        | true
          byte          | -128                        | -128
          long          | 9223372036854775807         | 9223372036854775807
          float         | 0.1                         | 0.1
          double        | 1.0E-7                      | 1e-07
          double        | NaN                         | NaN
          decimal(30,9) | 1E-9                        | 0.000000001
          string        | a/b %20                     | a/b %20
          binary        | \\u0001a                    | \\x01a
          binary        | \\\\u00FF\\\\u0061          | \\xFFa
          date          | 2020-02-29                  | 2020-02-29
          timestamp     | 2020-01-02 03:04:05         | 2020-01-02 03:04:05+00
          timestamp     | 2020-01-02T03:04:05.123456Z | 2020-01-02 03:04:05.123456+00
          timestamp_ntz | 2020-01-02 03:04:05.000006  | 2020-01-02 03:04:05.000006""")
  void aPartitionValueComesFromTheLog(String type, String written, String shown) throws Exception {
    table.commit(
        protocol("timestampNtz"),
        metadata(struct(field("p", type), ID), "'p'", ""),
        with(
            table.add("p=other/1.parquet", "SELECT 1 AS id"),
            "'partitionValues':{'p':'" + written + "'}"),
        with(table.add("2.parquet", "SELECT 2 AS id"), "'partitionValues':{'p':null}"),
        with(table.add("3.parquet", "SELECT 3 AS id"), "'partitionValues':{'p':''}"));
    assertThat(sql.rows("SELECT * FROM t")).containsExactly(shown + "|1", "null|2", "null|3");
  }

  @Test
  void aPeriodPicksPartitionsAndABadValueIsAnError() throws Exception {
    ObjectNode file = table.add("1.parquet", "SELECT 1 AS id");
    table.commit(
        protocol(),
        metadata(struct(ID, field("d", "date")), "'d'", ""),
        with(file, "'partitionValues':{'d':'2020-01-01'}"));
    assertThat(ids("t FOR '2020-01-01'")).isEqualTo("1");
    assertThat(ids("t FOR '2020-01-02'")).isEmpty();
    table.commit(with(file, "'partitionValues':{'d':'soon'}"));
    assertFails("t", "XX001", "partition column d", "soon");
  }

  @Test
  void olderFilesAreWidened() throws Exception {
    table.commit(
        protocol("typeWidening", "timestampNtz"),
        metadata(
            widened("a", "byte", "long"),
            widened("b", "float", "double"),
            widened("c", "date", "timestamp_ntz"),
            widened("d", "integer", "decimal(12,2)"),
            widened("e", "decimal(3,1)", "decimal(30,4)"),
            field("f", "void")),
        withStats(
            table.add(
                "1.parquet", "SELECT 1::TINYINT a, 0.1::REAL b, DATE '2020-01-02' c, 7 d, 12.5 e"),
            "'maxValues':{'b':0.1,'c':'2020-01-02','d':7},'minValues':{'c':'2020-01-02'}"));
    assertThat(
            sql.rows(
                "SELECT * FROM t WHERE b BETWEEN 0.100000001 AND 1 AND c = TIMESTAMP '2020-01-02 00:00:00' AND d = 7"))
        .containsExactly("1|0.10000000149011612|2020-01-02 00:00:00|7.00|12.5000|null");
    assertThat(sql.rows("SELECT a FROM t WHERE c > TIMESTAMP '2020-01-02 00:00:00'")).isEmpty();
    assertThat(sql.rows("SELECT max(c) FROM t")).containsExactly("2020-01-02 00:00:00");
  }

  @Test
  void theSchemaSaysWhetherNanosecondsAreAnInstant() throws Exception {
    table.commit(
        protocol("timestampNtz"),
        metadata(field("a", "timestamp"), field("b", "timestamp_ntz")),
        table.add("1.parquet", "SELECT '2020-01-02 03:04:05.123456'::TIMESTAMP_NS a, a AS b"));
    assertThat(sql.rows("SELECT * FROM t"))
        .containsExactly("2020-01-02 03:04:05.123456+00|2020-01-02 03:04:05.123456");
  }

  @Test
  void whatIsNotSupportedIsRefusedByName() throws Exception {
    table.commit(
        with(protocol("variantType"), "'writerFeatures':['variantType','forWritersAlone']"),
        metadata(ID));
    assertThat(ids("t")).isEmpty();
    table.commit(metadata(field("s", struct(field("v", "variant")))));
    assertFails("t", "0A000", "type variant in column s.v");
    table.commit(metadata(widened("id", "string", "long")));
    assertFails("t", "0A000", "from string to long in column id");
    table.commit(metadata(ID), protocol("fromTheFuture"));
    assertFails("t", "0A000", "reader feature fromTheFuture");
    table.commit(protocol("catalogManaged"));
    assertFails("t", "0A000", "reader feature catalogManaged");
    table.commit(with(protocol(), "'minReaderVersion':4"));
    assertFails("t", "0A000", "reader version 4");
    assertThat(ids("t FOR VERSION AS OF 0")).isEmpty();
  }

  private static String mapped(String name, String type, int id) {
    return field(
        name,
        type,
        "'delta.columnMapping.id':%s,'delta.columnMapping.physicalName':'c%1$s'".formatted(id));
  }

  private static String listOf(String field) {
    return "{'type':'array','containsNull':true,'elementType':" + struct(field) + "}";
  }

  private static String widened(String name, String from, String to) {
    return field(
        name, to, "'delta.typeChanges':[{'fromType':'%s','toType':'%s'}]".formatted(from, to));
  }
}
