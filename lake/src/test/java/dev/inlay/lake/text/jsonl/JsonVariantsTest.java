package dev.inlay.lake.text.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.memory.MemoryBudget;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.Scans;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One table gives the same rows and types however it is saved, and wherever it lies. */
class JsonVariantsTest extends JsonlFixture {
  /** Enough for several chunks. */
  private static final int ROWS = 20_000;

  private static final String TEXT =
      lines(
          ROWS,
          i -> "{'id':" + i + ",'name':'é" + i + "','day':'2020-03-04','s':{'l':['x" + i + "']}}");
  private static final List<List<Object>> EXPECTED =
      LongStream.range(0, ROWS)
          .mapToObj(
              i ->
                  List.<Object>of(
                      i, Bytes.utf8("é" + i), 18_325L, List.of(List.of(Bytes.utf8("x" + i)))))
          .toList();

  static Stream<Arguments> variants() throws IOException {
    return Stream.of(
        variant("plain", "t.jsonl", TEXT.getBytes(UTF_8)),
        variant("no final line break", "t.ndjson", TEXT.strip().getBytes(UTF_8)),
        variant("Windows", "t.JSONL", ("\uFEFF" + TEXT.replace("\n", "\r\n")).getBytes(UTF_8)),
        variant("UTF-16", "t.jsonl", TEXT.getBytes(StandardCharsets.UTF_16)),
        variant("blank lines", "t.jsonl", ("\n" + TEXT.replace("\n", "\n \n\n")).getBytes(UTF_8)),
        variant("spaces", "t.jsonl", TEXT.replaceAll("[{}\\[\\]:,]", " $0\t").getBytes(UTF_8)),
        variant(
            "Python",
            "t.jsonl",
            TEXT.replace("é", "\\u00e9").replaceAll("[:,]", "$0 ").getBytes(UTF_8)),
        variant("gzip", "t.jsonl.gz", compressed(true)),
        variant("zstd", "t.ndjson.zst", compressed(false)));
  }

  private static Arguments variant(String title, String name, byte[] bytes) {
    return Arguments.of(name, Named.of(title, bytes));
  }

  private static byte[] compressed(boolean gzip) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = gzip ? new GZIPOutputStream(stored) : new ZstdOutputStream(stored)) {
      out.write(TEXT.getBytes(UTF_8));
    }
    return stored.toByteArray();
  }

  @ParameterizedTest
  @MethodSource("variants")
  void readsAlike(String name, byte[] bytes) {
    write(name, bytes);
    Source table = Scans.open(folder, "t");
    assertThat(types(table)).isEqualTo("id BIGINT, name VARCHAR, day DATE, s STRUCT(l VARCHAR[])");
    Scans.assertSameRows(Scans.rows(table), EXPECTED, name);
  }

  @Test
  void aLargeRemoteFileIsFetchedOnceInFewRequests() {
    byte[] bytes = TEXT.repeat(3).getBytes(UTF_8);
    FakeBucket bucket = new FakeBucket(256 << 10).put("t.jsonl", bytes);
    Source table = Scans.open(bucket.location(), "t");
    assertThat(reads(bucket)).hasSize(1);

    List<List<Object>> rows = Scans.rows(table);
    Scans.assertSameRows(rows.subList(2 * ROWS, rows.size()), EXPECTED, "the last third");
    List<Integer> reads = reads(bucket);
    assertThat(reads).hasSizeLessThanOrEqualTo(bytes.length / (256 << 10) + 1);
    assertThat(reads.stream().mapToInt(length -> length).sum()).isEqualTo(bytes.length);
  }

  @Test
  void smallRemoteFilesCostOneRequestEach() {
    FakeBucket bucket = new FakeBucket(256 << 10);
    IntStream.range(0, 40)
        .forEach(i -> bucket.put("t/n=" + i + "/a.jsonl", json("{'a':" + i + "}").getBytes(UTF_8)));
    Source table = Scans.open(bucket.location(), "t");
    assertThat(reads(bucket)).hasSizeLessThanOrEqualTo(40);
    assertThat(Scans.rows(table)).hasSize(40).allMatch(row -> row.get(0).equals(row.get(1)));
    assertThat(reads(bucket)).hasSizeLessThanOrEqualTo(40);
  }

  @Test
  void aScanThatStopsEarlyHasFetchedOnlyWhatMemoryAllows() {
    byte[] bytes = TEXT.repeat(25).getBytes(UTF_8);
    FakeBucket bucket = new FakeBucket(256 << 10).put("t.jsonl", bytes);
    Source table = Scans.open(bucket.location(), "t");
    bucket.takeRequests();
    int limit = 16 << 20;
    QueryContext tight =
        new QueryContext(
            2, new MemoryBudget(limit), Cancellation.none(), new Counters(), new Warnings());
    try (Splits splits = table.scan(ScanRequest.of(Scans.columns(table)), tight);
        BatchReader reader = splits.next().open()) {
      assertThat(reader.next().columns().get(0).get(0)).isEqualTo(0L);
    }
    assertThat(bytes.length).isGreaterThan(2 * limit);
    assertThat(reads(bucket).stream().mapToInt(length -> length).sum()).isLessThan(limit);
  }

  /** The length of each read since the last call. */
  private static List<Integer> reads(FakeBucket bucket) {
    return bucket.takeRequests().stream()
        .filter(request -> request.kind() == FakeBucket.Kind.READ)
        .map(FakeBucket.Request::length)
        .toList();
  }
}
