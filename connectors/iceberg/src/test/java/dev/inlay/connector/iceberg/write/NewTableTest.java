package dev.inlay.connector.iceberg.write;

import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.apache.iceberg.expressions.Expressions.equal;
import static org.apache.iceberg.expressions.Expressions.isNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.format.SidecarNames;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** COPY that makes a table. */
class NewTableTest extends InWarehouse {
  @Test
  void everyTypeReadsBack() throws Exception {
    assertThat(warehouse.copy(EVERY_TYPE, "t")).isEqualTo(2);

    assertThat(warehouse.query("FROM t")).isEqualTo(warehouse.query(EVERY_TYPE));
    assertThat(TableUtil.formatVersion(warehouse.load("t"))).isEqualTo(2);
    assertThat(warehouse.warnings()).isEmpty();
    List<Record> rows = warehouse.read("t", alwaysTrue());
    assertThat(IntStream.range(0, 19).mapToObj(rows.get(0)::get))
        .containsExactly(
            0,
            true,
            -8,
            300,
            5_000_000_000L,
            1.5f,
            -2.25,
            new BigDecimal("-1.25"),
            new BigDecimal("123456789012.5"),
            new BigDecimal("-12345678901234567890123456789.125"),
            "千尋",
            ByteBuffer.wrap(new byte[] {'a', 'b'}),
            UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7"),
            LocalDate.parse("1969-12-31"),
            LocalTime.parse("10:11:12.000013"),
            LocalDateTime.parse("1969-12-31T23:59:59.999999"),
            OffsetDateTime.parse("2024-02-29T01:02:03Z"),
            Arrays.asList(1, null),
            Map.of("k", List.of(LocalTime.parse("01:02:03"))));
    assertThat(rows.get(0).getField("place")).hasToString("Record(1, Record(z))");
    assertThat(IntStream.range(0, 20).mapToObj(rows.get(1)::get)).containsOnlyNulls();
    assertThat(folder.resolve("t/metadata")).isDirectoryNotContaining("glob:**pending*");
  }

  @Test
  void nanosecondsMakeVersionThree() throws Exception {
    String time = "2024-02-29 01:02:03.123456789";
    warehouse.copy("SELECT CAST('" + time + "' AS TIMESTAMP(9)) AS seen", "t");

    assertThat(TableUtil.formatVersion(warehouse.load("t"))).isEqualTo(3);
    assertThat(warehouse.query("FROM t")).containsExactly(time);
    assertThat(warehouse.read("t", alwaysTrue()).get(0).get(0))
        .isEqualTo(LocalDateTime.parse(time.replace(' ', 'T')));
  }

  @Test
  void everyScalarTypePartitions() throws Exception {
    warehouse.copy(
        EVERY_TYPE,
        "t",
        "PARTITION_BY (flag, tiny, big, single, twice, d9, d38, \"a name\", bytes, code, born, clock, seen, sent)");

    assertThat(warehouse.query("FROM t ORDER BY id")).isEqualTo(warehouse.query(EVERY_TYPE));
    assertThat(warehouse.plan("t", equal("clock", "10:11:12.000013"))).hasSize(1);
  }

  @Test
  void oddValuesPartition() throws Exception {
    String rows =
        "SELECT unnest(['a/b', 'a_b', '50%', '..', '', 'null', NULL, '#?', repeat('é', 300)]) AS k";
    warehouse.copy(rows, "t", "PARTITION_BY (k)");
    String zeros = "SELECT CAST(unnest(['0.0', '-0.0', 'NaN']) AS DOUBLE) AS k";
    warehouse.copy(zeros, "z", "PARTITION_BY (k)");

    assertThat(warehouse.query("FROM t"))
        .containsExactlyInAnyOrderElementsOf(warehouse.query(rows));
    assertThat(warehouse.read("t", alwaysTrue())).hasSize(9);
    assertThat(warehouse.plan("t", isNull("k"))).hasSize(1);
    assertThat(warehouse.plan("t", equal("k", "a/b"))).hasSize(1);
    assertThat(warehouse.query("FROM z")).containsExactlyInAnyOrder("0.0", "-0.0", "NaN");
  }

  @Test
  void noRowsMakeAnEmptyTable() throws Exception {
    assertThat(warehouse.copy("SELECT 1 AS id, 'a' AS k WHERE false", "t", "PARTITION_BY (k)"))
        .isZero();

    assertThat(warehouse.query("SELECT id, k FROM t")).isEmpty();
    assertThat(warehouse.load("t").spec().isPartitioned()).isTrue();
  }

  @Test
  void takesParquetsOptionsAndKeepsIndexes() throws Exception {
    String rows = "SELECT n AS id, n * 7919 % 20000 AS code FROM range(20000) r(n)";
    warehouse.copy(
        rows,
        "t",
        "COMPRESSION none",
        "ROW_GROUP_SIZE 1000",
        "FILE_SIZE 200000",
        "BLOOM (id)",
        "INDEX (code)");
    warehouse.copy("SELECT 5 AS code", "t", "APPEND");

    var files = warehouse.plan("t", alwaysTrue());
    assertThat(files).hasSizeGreaterThan(2).allMatch(file -> file.fileSizeInBytes() <= 200_000);
    assertThat(files.stream().mapToInt(file -> file.splitOffsets().size()).sum()).isGreaterThan(20);
    assertThat(warehouse.read("t", equal("id", 77L))).hasSize(1);
    assertThat(
            warehouse.contents().stream()
                .filter(path -> SidecarNames.dataName(path.getFileName().toString()) != null))
        .hasSameSizeAs(files);
    assertThat(warehouse.query("SELECT id FROM t WHERE code = 7919")).containsExactly("1");
    assertThat(warehouse.query("SELECT index_hits FROM sys.last_query")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT INTERVAL 1 DAY AS wait                    | new           | APPEND           | Column wait is INTERVAL
          SELECT {'a': [NULL]} AS s                        | new           | APPEND           | Column s.a[] is
          SELECT CAST(1 AS DECIMAL(39,0)) AS d             | new           | APPEND           | at most 38 digits
          SELECT 1 AS a, 2 AS "A"                          | new           | APPEND           | two columns named 'A'
          SELECT 1 AS "s.a", {'a': 1} AS s                 | new           | APPEND           | s.a
          SELECT TIME '01:02:03.000000004' AS clock        | deep/new      | APPEND           | Column clock cannot store
          SELECT TIME '24:00:00' AS clock                  | new           | APPEND           | before 24:00:00
          SELECT [1] AS a                                  | new           | PARTITION_BY (a) | takes no list
          SELECT DATE '2024-01-01' AS a                    | new           | DATE_FOLDERS a   | DATE_FOLDERS does not go
          SELECT 1 AS a                                    | new           | INDEX (b)        | INDEX names 'b'
          SELECT 1 AS a                                    | new           | HEADER           | the FORMAT is iceberg
          SELECT 1 AS a                                    | new.parquet   | APPEND           | names a file
          SELECT 1 AS a                                    | plain         | OVERWRITE        | is no Iceberg table
          SELECT 1 AS a                                    | plain/k=1     | APPEND           | names a partition
          SELECT 1 AS a                                    | delta         | APPEND           | Delta Lake
          SELECT 1 AS a                                    | delta/more    | APPEND           | Delta Lake
          SELECT 1 AS a                                    | ../outside    | APPEND           | leads outside the location
          """)
  void aRefusalChangesNothing(String query, String table, String option, String message)
      throws Exception {
    Files.createDirectories(folder.resolve("delta/_delta_log"));
    warehouse.execute("COPY (SELECT 1 AS a) TO 'plain'");
    List<Path> before = warehouse.contents();

    assertThatThrownBy(() -> warehouse.copy(query, table, option)).hasMessageContaining(message);
    assertThat(warehouse.contents()).isEqualTo(before);
  }

  @Test
  void needsTheRightToWrite() throws Exception {
    warehouse.connection().setReadOnly(true);

    assertThatThrownBy(() -> warehouse.copy("SELECT 1 AS a", "t"))
        .hasMessageContaining("read-only");
    assertThat(folder).isEmptyDirectory();
  }
}
