package dev.inlay.lake.index;

import static dev.inlay.lake.testkit.IndexedTable.sidecarOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.ListType;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.index.build.Indexer.Outcome;
import dev.inlay.lake.index.format.Block;
import dev.inlay.lake.index.format.ColumnIndex;
import dev.inlay.lake.index.format.KeyRange;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.index.format.Section;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.IndexedTable;
import dev.inlay.lake.testkit.IndexedTable.Use;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Nested;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.testkit.Spread;
import dev.inlay.lake.testkit.Unindexed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a lookup reads and counts, and what indexing again does. */
class SidecarLookupTest {
  private static final List<Member> COLUMNS = List.of(new Member("id", Leaf.LONG, 0.1));

  @TempDir Path folder;
  private final Random random = new Random(2);
  private final FakeBucket bucket = new FakeBucket(16 << 10);
  private final List<List<Object>> rows = new ArrayList<>();
  private IndexedTable table;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countsWhatBecameOfEachFileAndMendsOnlyWhatChanged(boolean remote) throws IOException {
    for (int file = 0; file < 3; file++) {
      write(file, ids(200));
    }
    open(remote);
    ValueSet first = ValueSet.only(rows.get(0).get(0));
    assertThat(ask(first)).isEqualTo(new Use(0, 0, 0, 0));
    assertThat(table.index("id")).containsOnly(Outcome.BUILT);
    assertThat(ask(first)).isEqualTo(new Use(1, 2, 0, 0));
    assertThat(ask(ValueSet.of(Range.above(0L, true)))).isEqualTo(new Use(0, 0, 0, 3));

    table.write(key(0), table.read(key(0)));
    assertThat(ask(first)).isEqualTo(new Use(0, 2, 1, 0));
    assertThat(table.index())
        .containsExactly(Outcome.RENEWED, Outcome.UNCHANGED, Outcome.UNCHANGED);
    assertThat(ask(first)).isEqualTo(new Use(1, 2, 0, 0));

    byte[] damaged = table.read(sidecarOf(key(0)));
    damaged[100] ^= 1;
    table.write(sidecarOf(key(0)), damaged);
    table.remove(sidecarOf(key(2)));
    assertThat(ask(first)).isEqualTo(new Use(0, 1, 1, 0));
    assertThat(table.index("id")).containsExactly(Outcome.BUILT, Outcome.UNCHANGED, Outcome.BUILT);
    assertThat(ask(first)).isEqualTo(new Use(1, 2, 0, 0));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRewriteThatKeepsSizeAndFooterIsSeen(boolean remote) throws IOException {
    Sample sample = ids(200);
    write(0, sample);
    open(remote);
    table.index("id");
    byte[] before = table.read(key(0));
    Collections.reverse(rows);
    plain(200).write(new Sample(COLUMNS, rows), folder.resolve("_draft"));
    byte[] after = Files.readAllBytes(folder.resolve("_draft"));
    int footer = before.length - Long.BYTES - ByteCursor.intAt(before, before.length - Long.BYTES);
    assertThat(after)
        .hasSameSizeAs(before)
        .endsWith(Arrays.copyOfRange(before, footer, before.length));
    table.write(key(0), after);

    assertThat(ask(ValueSet.only(rows.get(0).get(0)))).isEqualTo(new Use(0, 0, 1, 0));
    assertThat(table.index()).containsExactly(Outcome.BUILT);
    assertThat(ask(ValueSet.only(rows.get(0).get(0)))).isEqualTo(new Use(1, 0, 0, 0));
  }

  @Test
  void aScanStopsAskingSmallFilesThatAllHaveTheKey() {
    for (int file = 0; file < 192; file++) {
      write(file, new Sample(COLUMNS, List.of(List.of(1L), List.of(5L), List.of(9L))));
    }
    open(false);
    table.index("id");

    assertThat(ask(ValueSet.only(5L))).isEqualTo(new Use(128 + 2, 0, 0, 62));
    assertThat(ask(ValueSet.only(6L))).isEqualTo(new Use(0, 192, 0, 0));
  }

  @Test
  void aLookupReadsTheTailAndOneBlock() {
    write(0, ids(30_000));
    open(true);
    table.index("id");
    byte[] sidecar = table.read(sidecarOf(key(0)));
    Root root = Root.read(new Tail(0, sidecar), sidecar.length);
    List<Section> blocks = root.columns().get(0).blocks();
    assertThat(blocks).hasSizeGreaterThan(15);
    bucket.takeRequests();

    assertThat(ask(ValueSet.only(rows.get(5).get(0)))).isEqualTo(new Use(1, 0, 0, 0));
    List<FakeBucket.Request> reads = sidecarReads();
    assertThat(reads.get(0).position() + reads.get(0).length()).isEqualTo(sidecar.length);
    assertThat(reads)
        .filteredOn(read -> read.position() < root.pageMaps().offset())
        .singleElement()
        .matches(
            read ->
                blocks.stream()
                    .anyMatch(
                        block ->
                            block.offset() == read.position() && block.length() == read.length()));
    assertThat(reads.stream().mapToInt(FakeBucket.Request::length).sum())
        .isLessThan(sidecar.length / 3);

    assertThat(ask(ValueSet.only(42L))).isEqualTo(new Use(0, 1, 0, 0));
    assertThat(sidecarReads()).isEmpty();
  }

  @Test
  void aProbeDecodesEachBlockOnceAndStopsAtItsLimit() {
    write(0, ids(6000));
    open(false);
    table.index("id");
    Tail sidecar = new Tail(0, table.read(sidecarOf(key(0))));
    ColumnIndex index = Root.read(sidecar, sidecar.bytes().length).columns().get(0);
    List<Section> decoded = new ArrayList<>();
    Function<Section, Block> blocks =
        section -> {
          decoded.add(section);
          return index.decode(index.blocks().indexOf(section), section.fetch(sidecar), rows.size());
        };
    ValueSet each = ValueSet.of(rows.stream().map(row -> Range.point(row.get(0))).toList(), false);
    Probe probe = new Probe.Leaf(0, 0, index, KeyRange.covering(each));

    assertThat(probe.run(blocks, rows.size())).hasSize(rows.size());
    assertThat(decoded).hasSizeGreaterThan(2).isEqualTo(index.blocks());
    decoded.clear();
    assertThat(probe.run(blocks, 10)).isNull();
    assertThat(decoded).hasSize(1);
  }

  @Test
  void servesAWidenedColumnBesideFilesWithoutRowsValuesOrTheColumn() {
    write(0, ids(100));
    write(
        1,
        new Sample(
            List.of(new Member("ID", Leaf.INT, 0)),
            LongStream.range(0, 100).mapToObj(id -> List.<Object>of(id)).toList()));
    write(2, new Sample(COLUMNS, List.of()));
    write(3, new Sample(COLUMNS, Collections.nCopies(50, Collections.singletonList(null))));
    plain(9)
        .write(
            Sample.draw(List.of(new Member("other", Leaf.INT, 0)), 9, random),
            folder.resolve(key(4)));
    rows.addAll(Collections.nCopies(9, Collections.singletonList(null)));
    open(false);

    assertThat(table.index("id"))
        .containsExactly(
            Outcome.BUILT, Outcome.BUILT, Outcome.BUILT, Outcome.BUILT, Outcome.UNCHANGED);
    assertThat(ask(ValueSet.only(7L)).hits()).isEqualTo(1);
    assertThat(ask(ValueSet.only((1L << 32) + 7)).hits()).isZero();
    assertThat(ask(ValueSet.ONLY_NULL).stale()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pageMapsStandInForAnOffsetIndex(boolean remote) {
    Member list =
        Stream.generate(() -> Nested.member("list", 1, random))
            .filter(member -> member.shape().type() instanceof ListType)
            .findFirst()
            .orElseThrow();
    List<List<Object>> lists =
        Sample.draw(List.of(list), 1000, () -> Spread.SCATTERED, random).rows();
    lists.forEach(row -> rows.add(Arrays.asList(random.nextLong(), row.get(0))));
    new Recipe(
            Encoding.PLAIN,
            WriterVersion.PARQUET_1_0,
            CompressionCodecName.SNAPPY,
            25,
            500,
            Set.of())
        .write(new Sample(List.of(COLUMNS.get(0), list), rows), folder.resolve(key(0)));
    Unindexed.rewrite(folder.resolve(key(0)));
    open(remote);
    table.index("id");
    byte[] sidecar = table.read(sidecarOf(key(0)));
    assertThat(Root.read(new Tail(0, sidecar), sidecar.length).pageMaps().length()).isPositive();

    for (int row : List.of(990, 0, 25, 499, 500, 999)) {
      assertThat(lookUp(row).get(Counter.PAGES_SKIPPED)).isEqualTo(2 * 19);
    }
    // Only the next page can tell whether a page's last list goes on.
    assertThat(lookUp(24).get(Counter.PAGES_SKIPPED)).isEqualTo(2 * 19 - 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aListMaySpanPages(boolean remote) throws IOException {
    for (int row = 0; row < 60; row++) {
      rows.add(
          List.of(
              random.nextLong(),
              random.longs(random.nextInt(row % 5 == 0 ? 30 : 4)).boxed().toList()));
    }
    SpanningLists.write(rows, 7, Files.createDirectory(folder.resolve("t")).resolve("0.parquet"));
    open(remote);
    table.index("id");

    assertThat(lookUp(59).get(Counter.PAGES_SKIPPED)).isGreaterThan(10);
    IntStream.range(0, rows.size()).forEach(this::lookUp);
  }

  private Counters lookUp(int row) {
    QueryContext context = QueryContext.unlimited(1);
    ScanRequest request =
        new ScanRequest(
            Scans.columns(table.source()),
            List.of(0, 1),
            Condition.within(0, ValueSet.only(rows.get(row).get(0))),
            List.of(),
            List.of(),
            ScanRequest.NO_LIMIT,
            null);
    assertThat(Scans.rows(table.source(), request, context)).containsExactly(rows.get(row));
    assertThat(Use.of(context.counters())).isEqualTo(new Use(1, 0, 0, 0));
    return context.counters();
  }

  private Sample ids(int count) {
    return new Sample(COLUMNS, random.longs(count).mapToObj(id -> List.<Object>of(id)).toList());
  }

  private static Recipe plain(int rows) {
    return new Recipe(
        Encoding.PLAIN,
        WriterVersion.PARQUET_1_0,
        CompressionCodecName.UNCOMPRESSED,
        rows,
        rows,
        Set.of());
  }

  private static String key(int file) {
    return "t/" + file + ".parquet";
  }

  private void write(int file, Sample sample) {
    plain(Math.max(1, sample.rows().size())).write(sample, folder.resolve(key(file)));
    rows.addAll(sample.rows());
  }

  private void open(boolean remote) {
    double share = IndexOptions.DEFAULTS.maxSelectivity();
    table =
        remote
            ? IndexedTable.remote(folder, bucket, "t", share)
            : IndexedTable.local(folder, "t", share);
  }

  private Use ask(ValueSet wanted) {
    QueryContext context = QueryContext.unlimited(1);
    Scans.assertSameRows(
        Scans.firstColumnIn(wanted, table.source(), context),
        rows.stream().filter(row -> wanted.contains(row.get(0))).toList(),
        wanted);
    return Use.of(context.counters());
  }

  private List<FakeBucket.Request> sidecarReads() {
    return bucket.takeRequests().stream()
        .filter(request -> request.kind() == FakeBucket.Kind.READ && request.key().endsWith(".idx"))
        .toList();
  }
}
