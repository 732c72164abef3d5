package dev.inlay.connector.delta;

import static dev.inlay.connector.delta.TestTable.field;
import static dev.inlay.connector.delta.TestTable.json;
import static dev.inlay.connector.delta.TestTable.metadata;
import static dev.inlay.connector.delta.TestTable.protocol;
import static dev.inlay.connector.delta.TestTable.remove;
import static dev.inlay.connector.delta.TestTable.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Queries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest extends DeltaFixture {
  private static final String UUID = "80a083e8-7026-4e79-81be-64bd76c43a11";

  private ObjectNode one;
  private ObjectNode two;
  private ObjectNode three;

  /** The ids are 1, then 1 and 2, then 2, then 2 and 3. */
  @BeforeEach
  void commitFourVersions() throws Exception {
    one = table.add("1.parquet", "SELECT 1 AS id");
    two = table.add("2.parquet", "SELECT 2 AS id");
    three = table.add("3.parquet", "SELECT 3 AS id");
    table.commit(protocol("v2Checkpoint"), metadata(ID), one);
    table.commit(two);
    table.commit(remove("1.parquet"));
    table.commit(three);
  }

  @Test
  void eachVersionHasItsRowsAndColumns() throws Exception {
    assertThat(ids("t")).isEqualTo("2 3");
    table.commit(
        metadata(ID, field("note", "string")), table.add("4.parquet", "SELECT 4 id, 'n' note"));
    assertThat(sql.rows("SELECT * FROM t")).containsExactly("2|null", "3|null", "4|n");
    assertThat(sql.rows("SELECT * FROM t FOR VERSION AS OF 1")).containsExactly("1", "2");
    assertThat(ids("t FOR VERSION AS OF 2")).isEqualTo("2");
    assertFails("t FOR VERSION AS OF 5", "22023", "no version 5", "0 to 4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "parts", "json", "parquet"})
  void aCheckpointStandsForTheCommitsThatAreCleanedUp(String kind) throws Exception {
    ObjectNode protocol = protocol("v2Checkpoint");
    if (kind.equals("classic")) {
      table.write(
          table.log(2, "checkpoint.parquet"), protocol, metadata(ID), two, remove("1.parquet"));
    } else if (kind.equals("parts")) {
      table.write(table.log(2, "checkpoint.0000000001.0000000002.parquet"), two, protocol);
      table.write(table.log(2, "checkpoint.0000000002.0000000002.parquet"), metadata(ID));
    } else {
      Path sidecar = table.root.resolve("_delta_log/_sidecars/a b.parquet");
      table.write(sidecar, two);
      String path = kind.equals("json") ? "a%20b.parquet" : sidecar.toUri().toString();
      table.write(
          table.log(2, "checkpoint." + UUID + "." + kind),
          protocol,
          metadata(ID),
          json("{'sidecar':{'path':'" + path + "','sizeInBytes':1,'modificationTime':1}}"));
    }
    for (int version = 0; version <= 2; version++) {
      Files.delete(table.log(version, "json"));
    }
    Files.writeString(table.root.resolve("_delta_log/_last_checkpoint"), "{\"version\":1}");
    assertThat(ids("t")).isEqualTo("2 3");
    assertThat(ids("t FOR VERSION AS OF 2")).isEqualTo("2");
    assertFails("t FOR VERSION AS OF 1", "22023", "no version 1", "2 to 3");
  }

  @Test
  void passesOverWhatIsStillBeingWritten() throws Exception {
    table.write(table.log(2, "checkpoint.0000000001.0000000002.parquet"), one);
    Files.createFile(table.log(3, "checkpoint.parquet"));
    Files.createFile(table.log(3, "crc"));
    Files.createFile(table.log(4, "json.tmp"));
    assertThat(ids("t")).isEqualTo("2 3");
  }

  @Test
  void readsOneOfAVersionsCheckpointsInAnyLocale() throws Exception {
    table.write(
        table.log(2, "checkpoint.0000000001.0000000001.parquet"), protocol(), metadata(ID), two);
    table.write(table.log(2, "checkpoint.parquet"), protocol(), metadata(ID), two);
    Locale usual = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG"));
    try {
      assertThat(ids("t")).isEqualTo("2 3");
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, usual);
    }
  }

  @Test
  void readsACompactedLogInPlaceOfItsCommits() throws Exception {
    table.write(table.log(1, "00000000000000000002.compacted.json"), two, remove("1.parquet"));
    Files.writeString(table.log(2, "json"), "never read");
    assertThat(ids("t")).isEqualTo("2 3");
    assertThat(ids("t FOR VERSION AS OF 1")).isEqualTo("1 2");
  }

  @Test
  void damageIsAnErrorEvenAfterTheVersionWasRead() throws Exception {
    assertThat(ids("t")).isEqualTo("2 3");
    Path commit = table.log(1, "json");
    String sound = Files.readString(commit);
    for (String damaged : List.of("", sound.substring(0, 30), "[1]", "{\"add\":7}")) {
      Files.writeString(commit, damaged);
      assertFails("t", "XX001", commit.toString());
    }
    table.write(commit, with(two, "'size':'large'"));
    assertFails("t", "XX001", "01.json, add size");
    Files.delete(commit);
    assertFails("t", "XX001", "version 1 is missing");
    assertThat(ids("t FOR VERSION AS OF 0")).isEqualTo("1");
    Files.delete(table.log(0, "json"));
    assertFails("t", "XX001", "version 0 is missing");
  }

  @Test
  void aChecksumFileShowsACommitThatLostALine() throws Exception {
    Files.writeString(table.log(3, "crc"), "{\"numFiles\":3}");
    assertFails("t", "XX001", "has 2 files", "records 3");
  }

  @Test
  void aCheckpointOrDataFileThatIsNotWholeIsAnError() throws Exception {
    Files.delete(table.root.resolve("1.parquet"));
    assertFails("t FOR VERSION AS OF 0", "58030", "1.parquet", "vacuumed");
    Files.writeString(table.log(2, "checkpoint.parquet"), "PAR1 and no more");
    assertFails("t", "XX001", "02.checkpoint.parquet");
    table.write(
        table.log(3, "checkpoint." + UUID + ".json"),
        protocol("v2Checkpoint"),
        metadata(ID),
        json("{'sidecar':{'path':'gone.parquet','sizeInBytes':1,'modificationTime':1}}"));
    assertFails("t", "XX001", "gone.parquet", "missing");
  }

  @Test
  void aPathMeansOneFileHoweverItIsSpelled() throws Exception {
    ObjectNode odd = table.add("k=a%20b+é c/4.parquet", "SELECT 4 AS id");
    table.commit(with(odd, "'path':'k=a%2520b+%C3%A9%20c/4.parquet'"));
    assertThat(ids("t")).isEqualTo("2 3 4");
    table.commit(
        remove("k%3Da%2520b%2Bé c/4.parquet"),
        remove(table.root.resolve("2.parquet").toUri().toString()));
    assertThat(ids("t")).isEqualTo("3");
  }

  @Test
  void aPathOutOfTheLocationNeedsLeave() throws Exception {
    ObjectNode outside = table.add("../elsewhere/4.parquet", "SELECT 4 AS id");
    table.commit(with(outside, "'path':'" + lake.resolve("elsewhere/4.parquet").toUri() + "'"));
    assertThat(ids("t")).isEqualTo("2 3 4");
    try (Queries confined = new Queries(table.root);
        Queries free = new Queries(table.root + ";external_paths=true")) {
      assertThatThrownBy(() -> confined.rows("SELECT * FROM t"))
          .hasMessageContaining("external_paths");
      assertThat(free.rows("SELECT sum(id) FROM t")).containsExactly("9");
    }
  }

  @Test
  void aCommitHasItsOwnTimestampOrElseTheEarlierOfItsRecordAndItsFile() throws Exception {
    Files.setLastModifiedTime(table.log(0, "json"), FileTime.from(day(1)));
    table.write(table.log(1, "json"), two, info("timestamp", 3));
    table.write(table.log(2, "json"), remove("1.parquet"), info("timestamp", 2));
    table.write(table.log(3, "json"), info("inCommitTimestamp", 9), three);
    Files.setLastModifiedTime(table.log(3, "json"), FileTime.from(day(5)));
    assertThat(sql.rows("SELECT version, timestamp, operation FROM table_history('t')"))
        .containsExactly(
            "0|2020-01-01 00:00:00+00|",
            "1|2020-01-03 00:00:00+00|WRITE",
            "2|2020-01-03 00:00:00.001+00|WRITE",
            "3|2020-01-09 00:00:00+00|WRITE");
    assertThat(ids("t FOR TIMESTAMP AS OF '2020-01-02'")).isEqualTo("1");
    assertThat(ids("t FOR TIMESTAMP AS OF '2020-01-03'")).isEqualTo("1 2");
    assertThat(ids("t FOR TIMESTAMP AS OF '2020-01-08'")).isEqualTo("2");
    assertThat(ids("t FOR TIMESTAMP AS OF '2021-01-01'")).isEqualTo("2 3");
    assertFails("t FOR TIMESTAMP AS OF '2019-01-01'", "22023", "version 0, of 2020-01-01");
  }

  @Test
  void onABucketAWarmQueryListsTheLogAndReadsNoneOfIt() throws Exception {
    table.write(table.log(2, "checkpoint.parquet"), protocol(), metadata(ID), two);
    FakeBucket bucket = new FakeBucket(1 << 10).putAll(lake);
    try (Queries remote = new Queries(bucket.location())) {
      assertThat(remote.rows("SELECT id FROM t")).containsExactly("2", "3");
      bucket.takeRequests();
      assertThat(remote.rows("SELECT count(*) FROM t")).containsExactly("2");
      assertThat(bucket.takeRequests())
          .containsExactly(
              new FakeBucket.Request(FakeBucket.Kind.DELIMITED_LIST, "t/_delta_log/", 0, 0));
      table.commit(remove(bucket.location() + "/t/2.parquet"));
      bucket.put(
          "t/_delta_log/00000000000000000004.json", Files.readAllBytes(table.log(4, "json")));
      bucket.failOneIn(3);
      assertThat(remote.rows("SELECT id FROM t")).containsExactly("3");
      assertThatThrownBy(() -> remote.rows("SELECT * FROM t FOR TIMESTAMP AS OF '2030-01-01'"))
          .hasMessageContaining("do not all record their time");
    }
  }

  private static Instant day(int day) {
    return Instant.parse("2020-01-0" + day + "T00:00:00Z");
  }

  private static ObjectNode info(String clock, int day) {
    return json(
        "{'commitInfo':{'operation':'WRITE','%s':%s}}".formatted(clock, day(day).toEpochMilli()));
  }
}
