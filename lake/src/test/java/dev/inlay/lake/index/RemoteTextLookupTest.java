package dev.inlay.lake.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.text.Sample;
import dev.inlay.lake.text.jsonl.Jsonl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lookup in remote JSONL takes few rounds and few bytes. */
@Timeout(60)
class RemoteTextLookupTest {
  private static final int FILES = 3;
  private static final int USERS = 20_000;

  @TempDir Path folder;
  private final FakeBucket bucket = new FakeBucket(64 << 10);
  private long tableBytes;

  /** Each user has one record in each file. */
  @BeforeEach
  void write() throws IOException {
    StringBuilder lines = new StringBuilder();
    for (int user = 0; user < USERS; user++) {
      lines.append("{\"user\":" + user + ",\"note\":\"" + "n".repeat(220 + user % 9) + "\"}\n");
    }
    for (int day = 0; day < FILES; day++) {
      Path partition = Files.createDirectories(folder.resolve("t/day=" + day));
      tableBytes += Files.size(Files.writeString(partition.resolve("a.jsonl"), lines));
    }
  }

  @Test
  void anIndexTakesTheRootsThenTheBlocksThenTheRecordsOfAllFilesTogether() {
    IndexedTable table = IndexedTable.remote(folder, bucket, "t", 0.05);
    table.index("user");
    bucket.takeRequests();
    bucket.answerOnlyInRoundsOf(FILES, request -> request.kind() == FakeBucket.Kind.READ);

    assertThat(reads(table.source(), 777)).hasSize(3 * FILES);
    assertThat(reads(table.source(), 7777)).hasSize(2 * FILES);
  }

  @Test
  void manyRecordsComeInOneRoundWithoutWhatLiesBetween() {
    FakeBucket distant = new FakeBucket(1 << 20);
    IndexedTable table = IndexedTable.remote(folder, distant, "t", 0.05);
    table.index("user");
    List<Range> users =
        LongStream.range(0, 50).mapToObj(i -> Range.closed(100 * i, 100 * i)).toList();
    distant.takeRequests();
    Predicate<FakeBucket.Request> ofRecords =
        request -> request.key().endsWith("a.jsonl") && request.length() < 300;
    distant.answerOnlyInRoundsOf(FILES * users.size(), ofRecords);

    assertThat(
            Scans.firstColumnIn(
                ValueSet.of(users, false), table.source(), QueryContext.unlimited(1)))
        .hasSize(FILES * users.size());
    assertThat(distant.takeRequests()).filteredOn(ofRecords).hasSize(FILES * users.size());
  }

  @ParameterizedTest
  @ValueSource(ints = {Sample.HEAD_BYTES, Sample.HEAD_BYTES + 1, (1 << 20) / 30, 1 << 20})
  void aSampleOfAnySizeTakesOneRequest(int bytes) {
    bucket.putAll(folder);
    QueryContext context = QueryContext.unlimited(1);
    Address file = Address.of(bucket.location() + "/t/day=0/a.jsonl", StorageOptions.NONE);

    Jsonl.FORMAT.sample((StoredFile) file.require(context), bytes, context);

    assertThat(bucket.takeRequests())
        .filteredOn(request -> request.kind() == FakeBucket.Kind.READ)
        .hasSize(1);
  }

  @Test
  void aDeclaredOrderTakesAFewRoundsOfManyProbes() {
    bucket.putAll(folder);
    Source source =
        Lake.open(bucket.location(), LakeOptions.DEFAULTS)
            .tableOf(
                List.of("t"),
                new FormatChoice("jsonl", Map.of("sorted_by", "user")),
                QueryContext.unlimited(1))
            .source();
    bucket.takeRequests();

    // The two ends, two rounds that cut in 18, and the records.
    assertThat(readsUnder(2, source, 777)).hasSizeLessThanOrEqualTo(FILES * (2 + 2 * 17 + 1));
    assertThat(readsUnder(2, source, 7777)).hasSizeLessThanOrEqualTo(FILES * (17 + 1));
    assertThat(Scans.firstColumnIn(ValueSet.only((long) USERS), source, QueryContext.unlimited(1)))
        .isEmpty();
    assertThat(bucket.takeRequests()).noneMatch(request -> request.kind() == FakeBucket.Kind.READ);
  }

  private List<FakeBucket.Request> reads(Source source, long user) {
    return readsUnder(1, source, user);
  }

  private List<FakeBucket.Request> readsUnder(int percent, Source source, long user) {
    assertThat(Scans.firstColumnIn(ValueSet.only(user), source, QueryContext.unlimited(1)))
        .isEqualTo(Collections.nCopies(FILES, List.of(user)));
    List<FakeBucket.Request> reads =
        bucket.takeRequests().stream()
            .filter(request -> request.kind() == FakeBucket.Kind.READ)
            .toList();
    assertThat(reads.stream().mapToLong(FakeBucket.Request::length).sum())
        .isLessThan(tableBytes * percent / 100);
    return reads;
  }
}
