package dev.inlay.connector.feather;

import static dev.inlay.connector.feather.Streams.END;
import static dev.inlay.connector.feather.Streams.body;
import static dev.inlay.connector.feather.Streams.header;
import static dev.inlay.connector.feather.Streams.join;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.local.LocalStorage;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Queries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream.BLOCKSIZE;
import net.jpountz.lz4.LZ4FrameOutputStream.FLG.Bits;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeatherTest {
  private static final Path FIXTURES = Path.of("src/test/resources/fixtures").toAbsolutePath();
  private static final byte[] ONE_COLUMN = Streams.longs(Endianness.Little, "n");

  @TempDir Path lake;

  @Test
  void givesTheRowsAndTypesOfTheSameTableInParquet() throws Exception {
    place("common.parquet", "twin.parquet");
    place("common_plain.feather", "plain.feather");
    place("common_lz4.feather", "framed.feather");
    place("common_zstd.arrow", "streamed.arrow");
    try (Queries sql = new Queries(lake)) {
      for (String table : List.of("plain", "framed", "streamed")) {
        assertThat(sql.columns(table)).hasSize(45).isEqualTo(sql.columns("twin"));
        for (String query :
            List.of(
                "SELECT * FROM %s",
                "SELECT t.point.tags, t.point.x FROM %s t",
                "SELECT * FROM %s WHERE coded = 'blue' OR d32 IS NULL")) {
          assertThat(sql.rows(query.formatted(table))).isEqualTo(sql.rows(query.formatted("twin")));
        }
      }
    }
  }

  @Test
  void readsTheLayoutsThatParquetHasNoTwinFor() throws Exception {
    place("arrow_only.feather", "things.feather");
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.rows("SELECT text_view, octet_length(bytes_view), list_view FROM things"))
          .containsExactly("short|24|[3]", "null|null|[1,2,3]", "longer than twelve bytes|0|[]");
      assertThat(sql.rows("SELECT large_list_view, runs, hundreds, coded_list FROM things"))
          .containsExactly(
              "[\"longer than twelve bytes\",null]|a|1200|[\"a\",null,\"a\"]",
              "null|a|null|null",
              "[]|null|-100|[\"b\"]");
      assertThat(sql.rows("SELECT DATE '2020-01-10' + span, t.coded_point.x FROM things t"))
          .containsExactly("2021-03-07 00:00:01.5|6", "null|null", "2020-01-10 00:00:00|5");
    }
  }

  @Test
  void readsUnionsInBothVersionsOfTheMetadata() throws Exception {
    place("arrow_only.feather", "recent.feather");
    place("old.arrow", "streamed.arrow");
    place("old_lz4.feather", "framed.feather");
    try (Queries sql = new Queries(lake)) {
      for (String table : List.of("recent", "streamed", "framed")) {
        assertThat(sql.rows("SELECT t.sparse, t.dense.n, t.dense.s, t.after FROM " + table + " t"))
            .containsExactly(
                "{\"n\":1,\"s\":null}|3|null|7",
                "null|3|null|8",
                "{\"n\":null,\"s\":\"c\"}|null|a|9");
      }
    }
  }

  @Test
  void followsDeltasAndReplacementsInHiveFolders() throws Exception {
    place("deltas.feather", "paints/form=file/part-0.feather");
    place("replaced.arrow", "paints/form=stream/part-0.arrow");
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.rows("SELECT colour FROM paints WHERE form = 'file'"))
          .containsExactly("red", "blue", "null", "red");
      assertThat(sql.rows("SELECT colour FROM paints WHERE form = 'stream'"))
          .containsExactly("red", "blue", "null", "red", "green");
    }
  }

  @Test
  void readsLinkedLz4BlocksOnAnyStorageAndByAnIndex() throws Exception {
    place("cycle.feather", "turns.feather");
    String lookup = "SELECT count(*), sum(runs), min(text) FROM turns WHERE n = 37";
    for (Object location : List.of(lake, new FakeBucket(512).putAll(lake).location())) {
      try (Queries sql = new Queries(location)) {
        assertThat(sql.rows("SELECT sum(n), count(text), sum(runs) FROM turns"))
            .containsExactly("990000|16000|990000");
        assertThat(sql.rows(lookup)).containsExactly("200|9900|v7");
      }
    }
    try (Queries sql = new Queries(lake + ";write=true")) {
      sql.statement().execute("CREATE INDEX ON turns (n)");
      assertThat(sql.rows(lookup)).containsExactly("200|9900|v7");
      assertThat(sql.rows("SELECT index_hits + index_skipped, index_stale FROM sys.last_query"))
          .containsExactly("1|0");
    }
  }

  @Test
  void fetchesOnlyTheWantedColumnOfARemoteFile() throws Exception {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(Streams.longs(Endianness.Little, "a", "b", "c", "d"));
    for (int batch = 0; batch < 5; batch++) {
      file.writeBytes(header(20_000, 4, 160_000, false));
      file.writeBytes(body(LongStream.range(0, 80_000).toArray()));
    }
    file.writeBytes(END);
    FakeBucket bucket = new FakeBucket(256 << 10).put("wide.arrow", file.toByteArray());
    try (Queries sql = new Queries(bucket.location())) {
      assertThat(sql.rows("SELECT count(*) FROM wide")).containsExactly("100000");
      bucket.takeRequests();
      assertThat(sql.rows("SELECT sum(b) FROM wide")).containsExactly("2999950000");
      assertThat(bucket.takeRequests())
          .filteredOn(request -> request.kind() == FakeBucket.Kind.READ)
          .hasSize(5)
          .allMatch(request -> request.length() == 160_000);
    }
  }

  @Test
  void readsABatchThatIsLargerThanAnArrayCanBe() throws Exception {
    int rows = 300_000_000;
    try (RandomAccessFile sparse =
        new RandomAccessFile(lake.resolve("huge.arrow").toFile(), "rw")) {
      sparse.write(join(ONE_COLUMN, header(rows, 1, 8L * rows, false), body(7)));
      sparse.seek(sparse.getFilePointer() + 8L * (rows - 2));
      sparse.write(join(body(9), END));
    }
    QueryContext context = QueryContext.unlimited(1);
    StoredFile file =
        (StoredFile) LocalStorage.INSTANCE.find(lake.resolve("huge.arrow").toString(), context);
    List<RowGroup> slices = new FeatherFormat().describe(file, context).rowGroups();
    assertThat(slices.stream().mapToLong(RowGroup::rows).sum()).isEqualTo(rows);
    RowGroup last = slices.get(slices.size() - 1);
    FileColumn column = new FileColumn(List.of(0));
    assertThat(last.bytes(column)).isLessThan(64 << 20);
    try (OpenRowGroup open = last.open(file.open(context), context)) {
      assertThat(open.reader(column).read(new Selection(last.rows() - 1, null, 1)).get(0))
          .isEqualTo(9L);
    }
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.rows("SELECT n FROM huge LIMIT 2")).containsExactly("7", "0");
    }
  }

  @Test
  void readsBuffersLeftAsTheyAreAndOlderIntervals() throws Exception {
    Files.write(
        lake.resolve("unpacked.arrow"),
        join(ONE_COLUMN, header(2, 1, 24, true), body(-1, 5, 6), END));
    Files.write(lake.resolve("yearly.arrow"), interval(IntervalUnit.YEAR_MONTH, 14));
    Files.write(lake.resolve("daily.arrow"), interval(IntervalUnit.DAY_TIME, 1500L << 32 | 2));
    try (Queries sql = new Queries(lake)) {
      assertThat(sql.rows("SELECT * FROM unpacked")).containsExactly("5", "6");
      assertThat(sql.rows("SELECT DATE '2020-01-01' + span FROM yearly"))
          .containsExactly("2021-03-01");
      assertThat(sql.rows("SELECT DATE '2020-01-01' + span FROM daily"))
          .containsExactly("2020-01-03 00:00:01.5");
    }
  }

  @Test
  void decodesAndChecksWhatAnotherLz4WriterMakes() throws Exception {
    Random random = new Random(1);
    for (int alphabet : new int[] {1, 2, 5, 256}) {
      byte[] plain = new byte[150_000];
      for (int i = 0; i < plain.length; i++) {
        plain[i] = (byte) random.nextInt(alphabet);
      }
      ByteArrayOutputStream frame = new ByteArrayOutputStream();
      try (OutputStream out =
          new LZ4FrameOutputStream(
              frame,
              BLOCKSIZE.SIZE_64KB,
              plain.length,
              LZ4Factory.safeInstance().fastCompressor(),
              XXHashFactory.safeInstance().hash32(),
              Bits.BLOCK_INDEPENDENCE,
              Bits.CONTENT_SIZE,
              Bits.BLOCK_CHECKSUM,
              Bits.CONTENT_CHECKSUM)) {
        out.write(plain);
      }
      byte[] stored = Arrays.copyOf(frame.toByteArray(), frame.size() + Buffer.SLACK);
      byte[] output = new byte[plain.length + Buffer.SLACK];
      Codec.LZ4.decompress(stored, frame.size(), output, plain.length);
      assertThat(Arrays.copyOf(output, plain.length)).isEqualTo(plain);
      stored[frame.size() / 2]++;
      assertThatThrownBy(() -> Codec.LZ4.decompress(stored, frame.size(), output, plain.length))
          .isInstanceOf(Malformed.class);
    }
  }

  @Test
  void warnsEachTimeOfAStreamWithoutItsEnd() throws Exception {
    Files.write(lake.resolve("going.arrow"), join(ONE_COLUMN, header(1, 1, 8, false), body(5)));
    try (Queries sql = new Queries(lake)) {
      for (int run = 0; run < 2; run++) {
        assertThat(sql.rows("SELECT count(*) FROM going")).containsExactly("1");
        assertThat((Throwable) sql.statement().getWarnings())
            .hasMessageContaining("going.arrow has no end-of-stream marker");
      }
    }
  }

  @Test
  void refusesWhatItCannotReadAndNamesTheFile() throws Exception {
    assertRefused(Files.readAllBytes(FIXTURES.resolve("v1.feather")), "0A000", "Feather V1");
    assertRefused(join(Streams.longs(Endianness.Big, "n"), END), "0A000", "big-endian");
    assertRefused(interval(IntervalUnit.MONTH_DAY_NANO, 0, 1), "0A000", "nanoseconds");
    assertRefused("id,name\n1,not an Arrow file\n".getBytes(UTF_8), "XX001", "neither");
    assertRefused(join(ONE_COLUMN, END, ONE_COLUMN, END), "XX001", "after the end");
    assertRefused(join(ONE_COLUMN, header(2, 1, 8, false), body(5), END), "XX001", "its buffer");
    assertRefused(join(ONE_COLUMN, header(1, 2, 8, false), body(5, 6), END), "XX001", "schema");
    assertRefused(
        join(ONE_COLUMN, header(1, 1, 16, true), body(1L << 40, 0), END), "XX001", "wrong size");
    byte[] file = Files.readAllBytes(FIXTURES.resolve("deltas.feather"));
    for (int length = 1; length < file.length; length += 97) {
      assertRefused(Arrays.copyOf(file, length), "XX001", "is damaged");
    }
    assertRefused(withoutLastBatch(file), "XX001", "leaves out a batch");
  }

  /**
   * Lowers the footer's count of record batches, which comes just before the first one's offset.
   */
  private static byte[] withoutLastBatch(byte[] file) {
    int footer = file.length - 10 - ByteCursor.intAt(file, file.length - 10);
    ByteBuffer bytes = ByteBuffer.wrap(file).position(footer);
    long first = Footer.getRootAsFooter(bytes).recordBatches(0).offset();
    int at = footer;
    while (ByteCursor.intAt(file, at) != 2 || ByteCursor.longAt(file, at + 4) != first) {
      at++;
    }
    file[at]--;
    return file;
  }

  private static byte[] interval(short unit, long... words) {
    return join(
        Streams.intervals(unit, "span"), header(1, 1, 8L * words.length, false), body(words), END);
  }

  private void assertRefused(byte[] file, String state, String cause) throws Exception {
    Path folder = Files.createTempDirectory(lake, "case");
    Files.write(folder.resolve("bad.arrow"), file);
    try (Queries sql = new Queries(folder)) {
      assertThatThrownBy(() -> sql.rows("SELECT * FROM bad"))
          .hasMessageContainingAll("bad.arrow", cause)
          .hasFieldOrPropertyWithValue("SQLState", state);
    }
  }

  private void place(String fixture, String path) throws IOException {
    Files.createDirectories(lake.resolve(path).getParent());
    Files.copy(FIXTURES.resolve(fixture), lake.resolve(path));
  }
}
