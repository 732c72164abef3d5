package dev.inlay.lake.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.catalog.IndexCoverage;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.catalog.ManagedTables;
import dev.inlay.lake.catalog.TableIndexes;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.format.FieldIds;
import dev.inlay.lake.index.build.Indexing;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.managed.ManagedFile;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.ManagedView;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.testkit.FakeBucket;
import dev.inlay.lake.testkit.FakeBucket.Kind;
import dev.inlay.lake.testkit.FakeBucket.Request;
import dev.inlay.lake.testkit.Leaf;
import dev.inlay.lake.testkit.Member;
import dev.inlay.lake.testkit.Recipe;
import dev.inlay.lake.testkit.Sample;
import dev.inlay.lake.testkit.Scans;
import dev.inlay.lake.testkit.Unindexed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A lookup on object storage makes the requests that it should, together, and no others. */
@Timeout(60)
class RemoteLookupTest {
  private static final int ROUND_TRIP = 16 << 10;
  private static final int FILES = 6;
  private static final int ROWS = 8000;
  private static final int MANY = Background.REQUESTS_AT_ONCE + 22;

  @TempDir static Path written;
  @TempDir Path scratch;
  private final FakeBucket bucket = new FakeBucket(ROUND_TRIP);
  private QueryContext context = QueryContext.unlimited(1);

  enum Place {
    BESIDE,
    LOCAL,
    REMOTE
  }

  @BeforeAll
  static void write() throws IOException {
    for (int file = 0; file < FILES; file++) {
      String name = "t/day=" + file + "/a.parquet";
      write(written.resolve("mapped").resolve(name), file * ROWS, ROWS);
      write(written.resolve("unmapped").resolve(name), file * ROWS, ROWS);
      Unindexed.rewrite(written.resolve("unmapped").resolve(name));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "mapped, BESIDE",
    "unmapped, BESIDE",
    "mapped, LOCAL",
    "unmapped, LOCAL",
    "mapped, REMOTE",
    "unmapped, REMOTE"
  })
  void aColdLookupAsksAllFilesTogetherAndAWarmOneOnlyTheFileWithTheKey(String files, Place place)
      throws IOException {
    bucket.putAll(written.resolve(files));
    Lake lake = indexed(place, Duration.ZERO);
    // Every file's request of a round must come before any is answered.
    Set<String> asked = ConcurrentHashMap.newKeySet();
    bucket.answerOnlyInRoundsOf(FILES, read -> isSidecar(read) && asked.add(read.key()));
    Source source = table(lake);
    assertThat(find(source, 100)).hasSize(1);
    assertThat(context.counters().get(Counter.INDEX_MISSES)).isEqualTo(FILES - 1);
    List<Request> cold = reads();
    assertThat(cold).filteredOn(read -> !isSidecar(read)).hasSize(1);
    // The tail, then the block with the page maps, then the page.
    assertThat(cold).filteredOn(read -> read.key().contains("day=0")).hasSizeLessThanOrEqualTo(4);

    // The block and the page maps are one round, and the page is the other.
    bucket.answerOnlyInRoundsOf(2, RemoteLookupTest::isSidecar);
    assertThat(find(source, 3 * ROWS + 4321)).hasSize(1);
    List<Request> warm = bucket.takeRequests();
    assertThat(warm).noneMatch(request -> request.kind() == Kind.DESCRIBE);
    assertThat(warm).filteredOn(request -> request.kind() != Kind.READ).hasSizeLessThan(4);
    List<Request> reads = warm.stream().filter(request -> request.kind() == Kind.READ).toList();
    assertThat(reads)
        .hasSize(place == Place.LOCAL ? 1 : 3)
        .allMatch(read -> read.key().contains("day=3"));
    long table = FILES * Files.size(written.resolve("mapped/t/day=0/a.parquet"));
    assertThat(reads.stream().mapToLong(Request::length).sum()).isLessThan(table / 50);
  }

  @ParameterizedTest
  @EnumSource(Place.class)
  void withListingsKeptAnAbsentKeyCostsNothing(Place place) throws IOException {
    bucket.putAll(written.resolve("unmapped"));
    Source source = table(indexed(place, Duration.ofHours(1)));
    find(source, 100);
    bucket.takeRequests();
    assertThat(find(source, -1)).isEmpty();
    assertThat(bucket.takeRequests()).isEmpty();
  }

  @Test
  void filesThatAreRuledOutFromTheCacheDoNotSeparateTheRoundsOfOthers() throws IOException {
    for (int file = 0; file < MANY; file++) {
      boolean hasKey = file == 0 || file == MANY - 1;
      write(scratch.resolve("t/%03d.parquet".formatted(file)), hasKey ? 0 : 20, 20);
    }
    FakeBucket tiny = new FakeBucket(1024).putAll(scratch);
    Lake lake = indexed(tiny, Place.BESIDE, Duration.ZERO);
    Source source = table(lake);
    assertThat(find(source, -1)).isEmpty();
    assertThat(context.counters().get(Counter.INDEX_MISSES)).isEqualTo(MANY);

    tiny.takeRequests();
    tiny.answerOnlyInRoundsOf(2, read -> isSidecar(read));
    assertThat(find(source, 7)).hasSize(2);
    assertThat(tiny.takeRequests()).filteredOn(RemoteLookupTest::isSidecar).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"denied", "deleted", "replaced"})
  void aSidecarThatFailsInTheMiddleLeavesItsFileToTheScan(String fate) throws IOException {
    bucket.putAll(written.resolve("unmapped"));
    Source source = table(indexed(Place.BESIDE, Duration.ZERO));
    find(source, -1);
    bucket.before(
        (request, attempt) -> {
          if (isSidecar(request)) {
            switch (fate) {
              case "denied" -> throw new InlayException(ErrorCode.ACCESS_DENIED, "Denied");
              case "deleted" -> bucket.remove(request.key());
              default -> bucket.put(request.key(), new byte[100]);
            }
          }
        });
    assertThat(find(source, 100)).hasSize(1);
    assertThat(context.counters().get(Counter.INDEX_HITS)).isZero();
  }

  @Test
  void cancellingIsNotTakenForAStaleSidecar() throws IOException {
    bucket.putAll(written.resolve("unmapped"));
    Source source = table(indexed(Place.BESIDE, Duration.ZERO));
    bucket.before(
        (request, attempt) -> {
          if (isSidecar(request)) {
            context.cancellation().cancel();
            throw new IOException("Aborted");
          }
        });
    assertThatThrownBy(() -> find(source, 100))
        .isInstanceOfSatisfying(
            InlayException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
    assertThat(context.counters().get(Counter.INDEX_STALE)).isZero();
  }

  @Test
  void aNamedFileIsLookedForTogetherWithItsSidecarEvenIfStatisticsRuleItOut() {
    bucket.putAll(written.resolve("mapped"));
    Lake lake = Lake.open(bucket.location(), LakeOptions.DEFAULTS);
    Source source = lake.tableOf(List.of("t/day=0/a.parquet"), context).source();
    bucket.answerOnlyInRoundsOf(2, request -> request.kind() == Kind.DESCRIBE);
    bucket.takeRequests();
    context = QueryContext.unlimited(1);
    assertThat(Scans.firstColumnIn(ValueSet.of(Range.point(Bytes.utf8("z"))), source, context))
        .isEmpty();
    assertThat(context.counters().get(Counter.REQUESTS)).isEqualTo(2);
    assertThat(bucket.takeRequests()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(Place.class)
  void aManagedTableListsNothingAndRemembersItsSidecars(Place place) throws IOException {
    bucket.putAll(written.resolve("mapped"));
    LakeOptions options = indexed(place, Duration.ZERO).options();
    Source source = managed(options);
    assertThat(find(source, 100)).hasSize(1);
    assertThat(context.counters().get(Counter.INDEX_MISSES)).isEqualTo(FILES - 1);
    assertThat(bucket.takeRequests())
        .allMatch(request -> request.kind() == Kind.DESCRIBE || request.kind() == Kind.READ);

    assertThat(find(source, 3 * ROWS + 4321)).hasSize(1);
    assertThat(bucket.takeRequests())
        .allMatch(request -> request.kind() == Kind.READ && request.key().contains("day=3"));
  }

  @Test
  void aManagedTableRemembersMissingSidecarsUntilItsIndexesAreListed() throws IOException {
    bucket.putAll(written.resolve("mapped"));
    TableSource source = managed(LakeOptions.DEFAULTS.withIndex(new IndexOptions(null, 1)));
    find(source, 100);
    indexed(Place.BESIDE, Duration.ZERO);
    assertThat(find(source, 100)).hasSize(1);
    assertThat(bucket.takeRequests()).noneMatch(request -> request.key().endsWith(".idx"));

    assertThat(new TableIndexes(source, QueryContext.unlimited(1)).coverage())
        .map(IndexCoverage::indexed)
        .containsExactly((long) FILES);
    find(source, 100);
    assertThat(context.counters().get(Counter.INDEX_HITS)).isEqualTo(1);
  }

  /** The bucket's files, as a table format would list them. */
  private TableSource managed(LakeOptions options) {
    Address folder = Address.of(bucket.location() + "/t", StorageOptions.NONE);
    return (TableSource)
        ManagedTables.load(
                new TableName(TableName.MAIN, "t"),
                new OneVersion(new Folder(folder.storage(), folder.path())),
                TableVersion.LATEST,
                options,
                context)
            .source();
  }

  private record OneVersion(Folder root) implements ManagedTable, TableSnapshot {
    @Override
    public long number() {
      return 0;
    }

    @Override
    public TableSnapshot snapshot(TableVersion version, QueryContext context) {
      return this;
    }

    @Override
    public List<Change> history(QueryContext context) {
      return List.of();
    }

    @Override
    public List<MappedField> schema() {
      return List.of(
          new MappedField(
              "renamed", SimpleType.VARCHAR, FieldIds.MISSING, List.of("key"), List.of(), null));
    }

    @Override
    public long estimatedRows() {
      return FILES * ROWS;
    }

    @Override
    public Stream<ManagedFile> files(WantedRows wanted, QueryContext context) {
      ManagedView view = new ManagedView(schema(), List.of(), List.of());
      return IntStream.range(0, FILES)
          .mapToObj(day -> "day=" + day + "/a.parquet")
          .map(
              name ->
                  new ManagedFile(
                      new Address(root.storage(), root.pathOf(name)),
                      written.resolve("mapped/t").resolve(name).toFile().length(),
                      "parquet",
                      view,
                      column -> ValueSet.ALL));
    }
  }

  private Lake indexed(Place place, Duration ttl) throws IOException {
    return indexed(bucket, place, ttl);
  }

  /** The bucket cannot be written to, so the sidecars are built on disk and then put on it. */
  private Lake indexed(FakeBucket on, Place place, Duration ttl) throws IOException {
    Path built = scratch.resolve("_built");
    Lake plain = Lake.open(on.location(), LakeOptions.DEFAULTS);
    List<DataFile> files = new ArrayList<>();
    try (FileListing listing = ((TableSource) table(plain)).layout().list(keys -> true, context)) {
      Stream.generate(listing::next).takeWhile(Objects::nonNull).forEach(files::add);
    }
    SidecarPlaces places =
        SidecarPlaces.of(new IndexOptions(built.toString(), 1), StorageOptions.NONE);
    new Indexing(places, List.of(), false, context).add(files, List.of(List.of("key")));
    String folder = null;
    switch (place) {
      case BESIDE -> on.putAll(built.resolve(on.location().replace("://", "/")));
      case LOCAL -> folder = built.toString();
      case REMOTE -> {
        on.putAll(scratch);
        folder = on.location() + "/_built";
      }
    }
    Lake lake =
        Lake.open(
            on.location(),
            new LakeOptions(
                200, ttl, false, false, StorageOptions.NONE, new IndexOptions(folder, 0.05)));
    on.takeRequests();
    return lake;
  }

  private static Source table(Lake lake) {
    return lake.table(List.of("t"), QueryContext.unlimited(1)).source();
  }

  private List<List<Object>> find(Source source, int row) {
    context = QueryContext.unlimited(1);
    return Scans.firstColumnIn(ValueSet.of(Range.point(key(row))), source, context);
  }

  private List<Request> reads() {
    return bucket.takeRequests().stream().filter(request -> request.kind() == Kind.READ).toList();
  }

  private static boolean isSidecar(Request request) {
    return request.kind() == Kind.READ && !request.key().endsWith(".parquet");
  }

  private static Bytes key(int row) {
    return Bytes.utf8(UUID.nameUUIDFromBytes(Bytes.utf8("row " + row).array()).toString());
  }

  private static void write(Path path, int first, int rows) {
    List<List<Object>> values =
        IntStream.range(first, first + rows).mapToObj(row -> List.<Object>of(key(row))).toList();
    new Recipe(
            Encoding.PLAIN,
            WriterVersion.PARQUET_1_0,
            CompressionCodecName.UNCOMPRESSED,
            100,
            2000,
            rows < ROWS ? Set.of() : Set.of(Recipe.Extra.STATISTICS))
        .write(new Sample(List.of(new Member("key", Leaf.TEXT, 0)), values), path);
  }
}
