package dev.inlay.connector.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ORC files through the driver. */
class OrcQueryTest {
  @TempDir Path folder;

  @Test
  void readsWhatPyarrowWrote() throws Exception {
    for (String name : List.of("types.orc", "strides.orc")) {
      Files.copy(Path.of("src/test/resources", name), folder.resolve(name));
    }
    assertThat(query("SELECT id, flag, ratio, amount, name, born FROM types"))
        .containsExactly(
            "1|true|1.5|12.30|千尋|2024-02-29",
            "2|null|null|null|null|null",
            "3|false|NaN|-0.01||1000-01-01");
    assertThat(query("SELECT seen, epoch_ns(sent) FROM types"))
        .containsExactly(
            "2023-11-14 22:13:20.123456789|1700000000123456789",
            "null|null",
            "1969-12-31 23:59:58.499999999|-1500000001");
    assertThat(query("SELECT tags, sizes, place, t.place.y FROM types t"))
        .containsExactly(
            "[\"a\",null]|{\"s\":1}|{\"x\":1,\"y\":\"b\"}|b",
            "null|null|null|null",
            "[]|{}|{\"x\":null,\"y\":\"c\"}|c");
    assertThat(query("SELECT id FROM types WHERE ratio > 2")).containsExactly("3");
    assertThat(query("SELECT * FROM strides WHERE id IN (1001, 2503)"))
        .containsExactly("1001|null|[1001,-1001]", "2503|w3|[2503,-2503]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id = 25",
        "word = 'w25'",
        "price = 0.25",
        "ratio = 25",
        "born = DATE '1970-01-26'",
        "seen = TIMESTAMP '1970-01-26 00:00:00'",
        "t.place.x = 25"
      })
  void skipsStripesByTheirStatistics(String condition) throws Exception {
    List<List<Object>> rows = new ArrayList<>();
    for (long i = 10; i < 40; i++) {
      rows.add(
          List.of(
              i, Bytes.utf8("w" + i), i, (double) i, i, i * Temporals.NANOS_PER_DAY, List.of(i)));
    }
    write(
        "struct<id:int,word:string,price:decimal(5,2),ratio:double,born:date,seen:timestamp,place:struct<x:int>>",
        rows);
    assertThat(
            query(
                "SELECT id FROM things t WHERE " + condition,
                "SELECT row_groups_skipped_by_stats FROM sys.last_query"))
        .containsExactly("25", "2");
  }

  @Test
  void boundsThatMisleadLoseNoRow() throws Exception {
    Bytes invalid = new Bytes(new byte[] {(byte) 0xFF});
    write(
        "struct<d:double,c:char(4),s:string>",
        List.of(
            List.of(Double.NaN, Bytes.utf8("a"), invalid),
            List.of(1.0, Bytes.utf8("b"), Bytes.utf8("😀"))));
    for (String condition : List.of("d = 1", "d > 5", "c = 'a'", "s = '😀'")) {
      assertThat(query("SELECT count(*) FROM things WHERE " + condition)).containsExactly("1");
    }
  }

  @Test
  void aUnionIsAStructOfItsChoicesAsInTheOtherFormats() throws Exception {
    write(
        "struct<u:uniontype<int,string>>",
        List.of(
            List.of(Arrays.asList(7L, null)),
            List.of(Arrays.asList(null, Bytes.utf8("a"))),
            List.of(Arrays.asList(null, null))));

    assertThat(query("SELECT u, t.u.field1 FROM things t"))
        .containsExactly(
            "{\"field0\":7,\"field1\":null}|null",
            "{\"field0\":null,\"field1\":\"a\"}|a",
            "null|null");
    assertThat(query("SELECT count(u), count(t.u.field0) FROM things t")).containsExactly("2|1");
  }

  @Test
  void anIndexFindsRows() throws Exception {
    List<List<Long>> rows = new ArrayList<>();
    for (long i = 0; i < 30; i++) {
      rows.add(List.of(i, i * 7 % 30));
    }
    write("struct<id:int,k:bigint>", rows);
    assertThat(
            query(
                "CREATE INDEX ON things (k)",
                "SELECT id FROM things WHERE k = 17",
                "SELECT index_hits FROM sys.last_query"))
        .endsWith("11", "1");
  }

  @Test
  void aTimestampIsWhatTheWritersClockAndCalendarShowed() throws Exception {
    List<String> times =
        List.of("2024-07-01 12:00:00.000000001", "1890-01-01 00:00:00.5", "1200-03-04 05:06:07.25");
    TimeZone usual = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
      List<List<Object>> rows = new ArrayList<>();
      for (String text : times) {
        Timestamp time = Timestamp.valueOf(text);
        long day = Math.floorDiv(time.getTime() - time.getTimezoneOffset() * 60_000L, 86_400_000);
        rows.add(List.of(Temporals.fromInstant(time.toInstant(), TimestampType.NANOS), day));
      }
      Samples.write(
          folder.resolve("things.orc"),
          "struct<seen:timestamp,born:date>",
          rows,
          1,
          options -> options.useUTCTimestamp(false).setProlepticGregorian(false));
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
      for (String text : times) {
        String day = text.substring(0, 10);
        assertThat(
                query(
                    "SELECT * FROM things WHERE seen = TIMESTAMP '%s' AND born = DATE '%s'"
                        .formatted(text, day)))
            .containsExactly(text + "|" + day);
      }
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void refusesHiveAcidFilesAndFolders() throws Exception {
    write(
        "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint,row:struct<a:int>>",
        List.of());
    assertThatThrownBy(() -> query("SELECT * FROM things"))
        .hasMessageContainingAll("things.orc", "Hive ACID");

    Path deletes =
        Files.createDirectories(folder.resolve("kept/delete_delta_0000002_0000002_0000"));
    Files.move(folder.resolve("things.orc"), deletes.resolve("bucket_00000"));
    Files.copy(Path.of("src/test/resources/types.orc"), folder.resolve("kept/000000_0.orc"));
    assertThatThrownBy(() -> query("SELECT * FROM kept"))
        .hasMessageContainingAll("Hive ACID", "delete_delta_0000002_0000002_0000");
  }

  private void write(String schema, List<? extends List<?>> rows) throws IOException {
    Samples.write(folder.resolve("things.orc"), schema, rows, 10, options -> options);
  }

  /** The rows of all the statements, with bars between their values. */
  private List<String> query(String... statements) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Connection connection =
            DriverManager.getConnection("jdbc:inlay:" + folder + ";write=true");
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
        while (rows != null && rows.next()) {
          List<String> values = new ArrayList<>();
          for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            values.add(rows.getString(i));
          }
          lines.add(String.join("|", values));
        }
      }
    }
    return lines;
  }
}
