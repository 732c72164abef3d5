package dev.inlay.connector.delta;

import static dev.inlay.connector.delta.TestTable.field;
import static dev.inlay.connector.delta.TestTable.metadata;
import static dev.inlay.connector.delta.TestTable.protocol;
import static dev.inlay.connector.delta.TestTable.struct;
import static dev.inlay.connector.delta.TestTable.with;
import static dev.inlay.connector.delta.TestTable.withStats;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TypeNames;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Queries;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest extends DeltaFixture {
  /** The bounds as some writer records them, a value that the file may have, and one that not. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          BIGINT        | 1                     | 9007199254740993           | 9007199254740993           | 9007199254740994
          BOOLEAN       | false                 | false                      | false                      | true
          VARCHAR       | "abc"                 | "abd"                      | abdzzz                     | abe
          VARCHAR       | "abc"                 | "abc\\ufffd"               | abc😀                      | abb
          VARCHAR       | "abc"                 | "abc\\u007f"               | abcé                       | abd
          VARCHAR       | "a\\ud83d"            | "a?\\ufffd"                | a😀                        | b
          DOUBLE        | 1.0                   | 2.0                        | NaN                        | 3
          DOUBLE        | 1                     | "NaN"                      | Infinity                   | 0
          DOUBLE        | 0.0                   | 0.0                        | -0.0                       | 1
          REAL          | 0.1                   | 0.1                        | 0.1                        | 0.2
          DECIMAL(9,2)  | 0.1                   | 0.30000000000000004        | 0.30                       | 0.32
          DECIMAL(38,9) | 1                     | 1.2345678901234567e19      | 12345678901234567890.5     | 12345678901240000000
          DECIMAL(38,0) | 1                     | 9223372036854775807        | 99999999999999999999999    | 0
          DECIMAL(9,2)  | 1                     | 1e999999999                | 5                          | 0
          DATE          | "2020-01-01"          | "2020-01-31"               | 2020-01-31                 | 2020-02-01
          DATE          | "1500-01-10"          | "2020-01-31"               | 1500-01-01                 | 2020-02-01
          TIMESTAMPTZ   | null                  | "2020-01-01T00:00:00.123Z" | 2020-01-01 00:00:00.123999 | 2020-01-01 00:00:00.125
          TIMESTAMPTZ   | null                  | "2020-01-01T00:00:00-08:00"| 2020-01-01 08:00:00        | 2020-01-01 08:00:01
          TIMESTAMP     | "2020-01-01 00:00:00" | "never"                    | 2999-01-01 00:00:00        | 2019-12-31 23:59:59""")
  void boundsAllowForWhatWritersLose(
      String typeName, String min, String max, String inside, String outside) {
    DataType type = TypeNames.parse(typeName);
    ValueSet possible =
        Statistics.possible(
            "{\"minValues\":{\"c\":%s},\"maxValues\":{\"c\":%s}}".formatted(min, max),
            List.of("c"),
            type);
    assertThat(possible.contains(value(inside, type))).isTrue();
    assertThat(possible.contains(value(outside, type))).isFalse();
    assertThat(possible.hasNull()).isTrue();
  }

  private static Object value(String text, DataType type) {
    return type == SimpleType.VARCHAR
        ? Bytes.utf8(text)
        : ValueParser.parse(text, type, ZoneOffset.UTC);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{'minValues':",
        "[]",
        "{'minValues':{'c':9},'maxValues':{'c':1}}",
        "{'minValues':{'c':'9'},'maxValues':{'c':1.5},'nullCount':{'c':3},'numRecords':4}"
      })
  void nonsenseProvesNothing(String json) {
    assertThat(Statistics.possible(json.replace('\'', '"'), List.of("c"), SimpleType.BIGINT))
        .isEqualTo(ValueSet.ALL);
  }

  @Test
  void nullCountsAndFieldsOfStructsRuleFilesOut() throws Exception {
    table.commit(
        protocol(),
        metadata(ID, field("s", struct(field("n", "long")))),
        withStats(
            table.add("1.parquet", "SELECT 1 AS id, {'n': 5} AS s"),
            "'numRecords':1,'nullCount':{'s':{'n':0}},'maxValues':{'s':{'n':5}}"),
        withStats(
            table.add("2.parquet", "SELECT 2 AS id"), "'numRecords':1,'nullCount':{'s':{'n':1}}"));
    assertThat(ids("t WHERE t.s.n = 5")).isEqualTo("1");
    Files.delete(table.root.resolve("1.parquet"));
    assertThat(ids("t WHERE t.s.n IS NULL")).isEqualTo("2");
    Files.delete(table.root.resolve("2.parquet"));
    assertThat(ids("t WHERE t.s.n > 5")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLookupAmongThousandsOfFilesTouchesOne(boolean asStruct) throws Exception {
    ObjectNode wanted = table.add("77.parquet", "SELECT 77 AS id");
    List<ObjectNode> actions = new ArrayList<>(List.of(protocol(), metadata(ID)));
    for (int id = 0; id < 3000; id++) {
      ObjectNode file = with(wanted, "'path':'" + id + ".parquet'");
      String stats = "'numRecords':1,'minValues':{'id':%s},'maxValues':{'id':%1$s}".formatted(id);
      actions.add(asStruct ? with(file, "'stats_parsed':{" + stats + "}") : withStats(file, stats));
    }
    table.write(table.log(0, "checkpoint.parquet"), actions.toArray(ObjectNode[]::new));
    FakeBucket bucket = new FakeBucket(1 << 10).putAll(lake);
    try (Queries remote = new Queries(bucket.location())) {
      assertThat(remote.rows("SELECT id FROM t WHERE id = 77")).containsExactly("77");
      assertThat(remote.rows("SELECT files_read FROM sys.last_query")).containsExactly("1");
      assertThat(bucket.takeRequests())
          .map(FakeBucket.Request::key)
          .filteredOn(key -> key.matches("t/\\d+\\.parquet"))
          .containsOnly("t/77.parquet");
    }
    assertThat(ids("t WHERE id = 77")).isEqualTo("77");
    assertThat(ids("t WHERE id > 3000")).isEmpty();
    assertThat(counter("requests")).isOne();
    assertThat(counter("bytes_read")).isZero();
  }
}
