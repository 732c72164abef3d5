package dev.inlay.connector.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Queries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroTest {
  private static final Path FIXTURES = Path.of("src/test/resources/fixtures").toAbsolutePath();
  private static final Schema EVENT =
      schema(
          """
          {'type':'record','name':'event','fields':[{'name':'id','type':'long'},
           {'name':'tags','type':{'type':'array','items':'string'}},
           {'name':'note','type':['null','string']}]}""");

  @TempDir Path lake;

  @Test
  void givesTheRowsAndTypesOfTheSameTableInParquet() throws Exception {
    Files.copy(FIXTURES.resolve("common.avro"), lake.resolve("ours.avro"));
    Files.copy(FIXTURES.resolve("common.parquet"), lake.resolve("twin.parquet"));
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.columns("ours")).hasSize(24).isEqualTo(sql.columns("twin"));
      for (String query :
          List.of(
              "SELECT * FROM %s",
              "SELECT local_ns FROM %s",
              "SELECT t.point.tags, t.point, t.point.x FROM %s t",
              "SELECT t.point.x FROM %s t",
              "SELECT * FROM %s WHERE colour = 'red' OR price IS NULL")) {
        assertThat(sql.rows(query.formatted("ours"))).isEqualTo(sql.rows(query.formatted("twin")));
      }
    }
  }

  @Test
  void readsWhatParquetHasNoTwinFor() throws Exception {
    Schema schema =
        schema(
            """
            {'type':'record','name':'row','fields':[
             {'name':'u','type':['int','null','string']},
             {'name':'one','type':['long']},
             {'name':'span','type':{'type':'fixed','name':'d','size':12,'logicalType':'duration'}},
             {'name':'id','type':{'type':'fixed','name':'i','size':16,'logicalType':'uuid'}},
             {'name':'odd','type':{'type':'string','logicalType':'date'}},
             {'name':'bare','type':{'type':'record','name':'e','fields':[]}},
             {'name':'nulls','type':{'type':'array','items':'null'}}]}""");
    String rest =
        """
        ,'one':{'long':4},'span':'\\u0001\\u0000\\u0000\\u0000\\u0002\\u0000\\u0000\\u0000\\u0003\\u0000\\u0000\\u0000',
        'id':'0123456789abcdef','odd':'x','bare':{},'nulls':[null,null]}""";
    List<Object> rows = new ArrayList<>();
    for (String member : List.of("{'int':1}", "null", "{'string':'s'}")) {
      rows.add(datum(schema, "{'u':" + member + rest));
    }
    Files.write(lake.resolve("things.avro"), write(schema, "null", rows));
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.rows("SELECT u, t.u.\"string\" FROM things t"))
          .containsExactly(
              "{\"int\":1,\"string\":null}|null", "null|null", "{\"int\":null,\"string\":\"s\"}|s");
      assertThat(
              sql.rows(
                  "SELECT one, DATE '2020-01-01' + span, id, odd, bare, nulls FROM things LIMIT 1"))
          .containsExactly(
              "4|2020-02-03 00:00:00.003|30313233-3435-3637-3839-616263646566|x|null|[null,null]");
    }
  }

  @Test
  void readsATopLevelThatIsNoRecordAndArraysWithSizes() throws Exception {
    Schema lists = schema("{'type':'array','items':'int'}");
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    BinaryEncoder sized = EncoderFactory.get().blockingBinaryEncoder(encoded, null);
    new GenericDatumWriter<>(lists).write(List.of(1, 2, 3), sized);
    sized.flush();
    Files.write(
        lake.resolve("lists.avro"),
        write(lists, "null", List.of(ByteBuffer.wrap(encoded.toByteArray()), List.of(4))));
    Files.write(lake.resolve("none.avro"), write(EVENT, "deflate", List.of()));
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.rows("SELECT value FROM lists")).containsExactly("[1,2,3]", "[4]");
      assertThat(sql.rows("SELECT count(*) FROM lists")).containsExactly("2");
      assertThat(sql.rows("SELECT note FROM none")).isEmpty();
    }
  }

  @Test
  void readsEachCodecInHiveFolders() throws Exception {
    List<String> codecs = List.of("bzip2", "deflate", "null", "snappy", "xz", "zstandard");
    for (String codec : codecs) {
      Path folder = Files.createDirectories(lake.resolve("events/codec=" + codec));
      Files.write(folder.resolve("part-0.avro"), write(EVENT, codec, events(2500)));
    }
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.rows("SELECT codec, sum(id), count(note) FROM events GROUP BY 1 ORDER BY 1"))
          .isEqualTo(codecs.stream().map(codec -> codec + "|3123750|1666").toList());
    }
  }

  @Test
  void cutsALargeFileAndKeepsItsOrderOnAnyStorage() throws Exception {
    byte[] file = write(EVENT, "null", events(60_000));
    Files.write(lake.resolve("events.avro"), file);
    for (Object location :
        List.of(
            lake,
            new FakeBucket(64 << 10).put("events.avro", file).location(),
            new FakeBucket(4 << 20).put("events.avro", file).location())) {
      try (Queries sql = new Queries(location)) {
        assertThat(sql.rows("SELECT count(*), sum(id) FROM events"))
            .containsExactly("60000|1799970000");
        assertThat(sql.rows("SELECT * FROM events WHERE id % 29999 = 0"))
            .containsExactly(
                "0|[\"t0\"]|null", "29999|[\"t4\"]|note 29999", "59998|[\"t1\"]|note 59998");
      }
    }
  }

  @Test
  void refusesDamageAndNamesTheFile() throws Exception {
    byte[] plain = write(EVENT, "null", events(20));
    byte[] snappy = write(EVENT, "snappy", events(20));
    int firstBlock = write(EVENT, "null", List.of()).length;
    assertRefused(changed(plain, 0, 1), "XX001", "does not start as an Avro file");
    assertRefused(changed(plain, plain.length - 1, 1), "XX001", "sync marker");
    assertRefused(changed(plain, firstBlock, -2), "XX001", "more bytes than its rows");
    assertRefused(changed(plain, firstBlock, 2), "XX001", "cut short");
    assertRefused(changed(snappy, snappy.length - 17, 1), "XX001", "checksum");
    for (int length = 1; length < plain.length; length += 29) {
      if (length != firstBlock) {
        assertRefused(Arrays.copyOf(plain, length), "XX001", "is damaged");
      }
    }
  }

  @Test
  void refusesSchemasThatNoTableCanHave() throws Exception {
    String node = "{'type':'record','name':'node','fields':[{'name':'n','type':['null','node']}]}";
    assertRefused(write(schema(node), "null", List.of()), "0A000", "node is recursive");
    String deep = "{'type':'array','items':".repeat(101) + "'int'" + "}".repeat(101);
    assertRefused(write(schema(deep), "null", List.of()), "54000", "nesting_depth");
    String doubling = "'int'";
    for (int level = 0; level < 18; level++) {
      doubling =
          "{'type':'record','name':'r%d','fields':[{'name':'a','type':%s},{'name':'b','type':'%s'}]}"
              .formatted(level, doubling, level == 0 ? "int" : "r" + (level - 1));
    }
    assertRefused(write(schema(doubling), "null", List.of()), "54000", "columns");
  }

  private void assertRefused(byte[] file, String state, String cause) throws Exception {
    Path folder = Files.createTempDirectory(lake, "case");
    Files.write(folder.resolve("bad.avro"), file);
    try (Queries sql = new Queries(folder)) {
      assertThatThrownBy(() -> sql.rows("SELECT count(*) FROM bad"))
          .hasMessageContainingAll("bad.avro", cause)
          .hasFieldOrPropertyWithValue("SQLState", state);
    }
  }

  private static byte[] changed(byte[] file, int at, int by) {
    byte[] copy = file.clone();
    copy[at] += (byte) by;
    return copy;
  }

  private static Schema schema(String json) {
    return new Schema.Parser().parse(json.replace('\'', '"'));
  }

  private static Object datum(Schema schema, String json) throws IOException {
    return new GenericDatumReader<>(schema)
        .read(null, DecoderFactory.get().jsonDecoder(schema, json.replace('\'', '"')));
  }

  private static List<Object> events(int count) {
    List<Object> events = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      GenericData.Record event = new GenericData.Record(EVENT);
      event.put("id", (long) id);
      event.put("tags", List.of("t" + id % 7));
      event.put("note", id % 3 == 0 ? null : "note " + id);
      events.add(event);
    }
    return events;
  }

  /** A row that is a buffer is taken as encoded. */
  private static byte[] write(Schema schema, String codec, List<Object> rows) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(CodecFactory.fromString(codec)).setSyncInterval(20_000).create(schema, bytes);
      for (Object row : rows) {
        if (row instanceof ByteBuffer encoded) {
          writer.appendEncoded(encoded);
        } else {
          writer.append(row);
        }
      }
    }
    return bytes.toByteArray();
  }
}
