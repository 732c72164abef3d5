package dev.inlay.lake.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.folder.Declaration;
import dev.inlay.lake.layout.folder.FolderLayout;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Drafts;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.storage.local.LocalStorage;
import dev.inlay.lake.testkit.Rounds;
import dev.inlay.lake.testkit.SteppedDisk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each letter in a file stands for a row. A write turns the small letters into capitals. */
class CommitTest {
  private static final FileFormats FORMATS = new FileFormats(List.of(ParquetFormat.INSTANCE));
  private static final String OLD = "abc";
  private static final String NEW = "ABC";

  @TempDir Path temporary;
  private Path table;
  private int tables;

  @BeforeEach
  void newTable() throws IOException {
    table = temporary.resolve("t" + tables++);
    put("k=1/a.parquet", "a");
    put("k=1/b %41.parquet", "b");
    put("k=2/c.parquet", "c");
  }

  @Test
  void leavesPlainFilesAndKeepsTheOldOnesUntilTheyAreOldEnough() throws IOException {
    rewrite(LocalStorage.INSTANCE);
    assertThat(read()).isEqualTo(NEW);
    assertThat(readAsAnotherEngine()).isEqualTo(NEW);
    assertThat(table.resolve("k=2")).doesNotExist();

    assertThat(vacuum(Duration.ofHours(1))).isEmpty();
    put("_inlay_retired_1/notes.txt", "not ours");
    assertThat(vacuum(Duration.ZERO)).hasSize(3);
    assertThat(hiddenFiles()).containsExactly("_inlay_commit_1", "_inlay_retired_1/notes.txt");
  }

  @Test
  void vacuumMakesRoomOnADiskThatIsTooFullForItsLease() throws IOException {
    rewrite(LocalStorage.INSTANCE);
    Storage full =
        new SteppedDisk(() -> {}) {
          @Override
          public Upload upload(String path, IfExists ifExists, QueryContext context) {
            if (Files.exists(table.resolve("_inlay_retired_1"))) {
              throw new InlayException(ErrorCode.IO, "No space left on device");
            }
            return super.upload(path, ifExists, context);
          }
        };
    Folder root = folder(full, table);
    QueryContext context = QueryContext.unlimited(1);

    assertThat(catchThrowable(() -> Vacuum.run(root, Duration.ofHours(1), Boundary.OPEN, context)))
        .hasMessageContaining("No space");
    assertThat(Vacuum.run(root, Duration.ZERO, Boundary.OPEN, context)).hasSize(3);
    assertThat(read()).isEqualTo(NEW);
    assertThat(hiddenFiles()).containsExactly("_inlay_commit_1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "year_2024",
        "year_2024/month_03/day_04",
        "year_2024/month_03/day_04/by_hour/hour=05/as_at_1",
        "k=1/2024/03/04/05",
        "2024-03-04/k=1"
      })
  void aWriterOfADaysFolderKeepsOutThoseOfItsTable(String day) {
    TableWrite first = begin(LocalStorage.INSTANCE, table.resolve(day));
    try (first) {
      assertThat(catchThrowable(() -> rewrite(LocalStorage.INSTANCE)))
          .hasMessageContaining("Another writer is changing " + table + " ");
    }
  }

  /** With {@code dies}, every later call fails too, so the writer cannot clear up. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailureAtAnyCallLeavesOneVersionAndStopsNoLaterWriter(boolean dies) throws IOException {
    Set<String> outcomes = new HashSet<>();
    AtomicInteger left = new AtomicInteger(-1);
    for (int calls = 0; left.get() < 0; calls++) {
      newTable();
      left.set(calls);
      Storage failing =
          new SteppedDisk(
              () -> {
                int count = left.getAndDecrement();
                if (count == 0 || (dies && count < 0)) {
                  throw new InlayException(ErrorCode.IO, "No space left on device");
                }
              });
      Throwable failure = catchThrowable(() -> rewrite(failing));
      String rows = read();
      outcomes.add(rows);
      assertThat(rows)
          .as("after %d calls", calls)
          .isIn(failure == null ? Set.of(NEW) : Set.of(OLD, NEW));
      if (failure != null && rows.equals(NEW)) {
        assertThat(failure).hasMessageContaining("check whether it has the change");
      }

      vacuum(Duration.ZERO);
      assertThat(read()).isEqualTo(rows).isEqualTo(readAsAnotherEngine());
      assertThat(hiddenFiles()).as("after %d calls", calls).isSubsetOf("_inlay_commit_1");
    }
    assertThat(outcomes).containsOnly(OLD, NEW);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1 << 20})
  void aReaderKeepsToItsVersionWhereverAWriterComesBetweenItsCalls(int roundTripBytes)
      throws IOException {
    AtomicInteger left = new AtomicInteger(-1);
    for (int calls = 0; left.get() < 0; calls++) {
      newTable();
      left.set(calls);
      Storage interrupted =
          new SteppedDisk(
              roundTripBytes,
              () -> {
                if (left.getAndDecrement() == 0) {
                  rewrite(LocalStorage.INSTANCE);
                  rewrite(LocalStorage.INSTANCE);
                }
              });
      assertThat(read(interrupted, table)).as("after %d calls", calls).isIn(OLD, NEW);
    }
  }

  @Test
  void aReaderThatStartsAtAnyCallOfAWriterKeepsToItsVersion() {
    Map<QueryContext, List<DataFile>> readers = new IdentityHashMap<>();
    rewrite(
        new SteppedDisk(
            () -> {
              QueryContext context = QueryContext.unlimited(1);
              synchronized (readers) {
                readers.put(context, files(folder(LocalStorage.INSTANCE, table), context));
                assertThat(read(LocalStorage.INSTANCE, table.resolve("k=1"))).isIn("ab", "AB");
              }
            }));
    rewrite(LocalStorage.INSTANCE);
    assertThat(readers.entrySet().stream().map(reader -> rows(reader.getValue(), reader.getKey())))
        .containsOnly(OLD, NEW);
  }

  @Test
  void readersAndAWriterRunAtOnce() {
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> IntStream.range(0, Rounds.of(30)).forEach(i -> rewrite(LocalStorage.INSTANCE)));
    while (!writer.isDone()) {
      assertThat(read()).isIn(OLD, NEW);
    }
    writer.join();
  }

  @Test
  void aSecondWriterIsRefusedAlsoInAPartition() {
    try (TableWrite first = begin(LocalStorage.INSTANCE, table)) {
      for (Path folder : List.of(table, table.resolve("k=1"))) {
        assertThatThrownBy(() -> begin(LocalStorage.INSTANCE, folder))
            .hasMessageStartingWith("Another writer is changing " + table);
      }
      add(first, table.resolve("k=1"), "d");
      first.commit();
    }
    assertThat(read()).isEqualTo("abcd");
  }

  @Test
  void aWriterWhoseLeaseWasTakenOverChangesNothing() throws IOException {
    try (TableWrite asleep = begin(LocalStorage.INSTANCE, table)) {
      Files.writeString(table.resolve("_inlay_lease_1"), "lapsed");
      rewrite(LocalStorage.INSTANCE);
      add(asleep, table.resolve("k=1"), "d");
      assertThatThrownBy(asleep::commit).hasMessageContaining("changed nothing");
    }
    assertThat(read()).isEqualTo(NEW);
  }

  /** A listing can pass the place of a lease before it is taken, and then come to its commit. */
  @Test
  void aWriterThatListedACommitWithoutItsLeaseStillFinishesIt() throws IOException {
    put(
        "_inlay_commit_1",
        "inlay commit 1\ntime 2026-01-05T10:00:00Z\nwriter 0a\nadd k=1/d.parquet 1\nend\n");
    put("_inlay_staged_1_0a/d.parquet.staged", "d");
    Path lease = Files.writeString(temporary.resolve("lease"), "lapsed");
    Storage late =
        new SteppedDisk(
            () -> {
              if (Files.exists(table.resolve("_inlay_lease_2"))) {
                lease.toFile().renameTo(table.resolve("_inlay_lease_1").toFile());
              }
            });

    begin(late, table).close();

    assertThat(readAsAnotherEngine()).isEqualTo("abcd");
  }

  @Test
  void aWriterWhoseLeaseWasTakenOverDoesNotReleaseItsSuccessors() throws IOException {
    Address file = new Address(LocalStorage.INSTANCE, table.resolve("k=2/c.parquet").toString());
    Supplier<FileWrite> begin =
        () -> FileWrite.begin(file, Boundary.OPEN, QueryContext.unlimited(1));
    FileWrite asleep = begin.get();
    put("k=2/_inlay_writing_c.parquet.lease", "lapsed");
    FileWrite successor = begin.get();

    asleep.close();

    assertThatThrownBy(begin::get).hasMessageStartingWith("Another writer");
    successor.close();
  }

  @Test
  void whatAnotherProgramAddsIsKeptAndWhatItReplacesIsAConflict() throws IOException {
    try (TableWrite write = begin(LocalStorage.INSTANCE, table)) {
      files(folder(LocalStorage.INSTANCE, table), QueryContext.unlimited(1))
          .forEach(file -> write.remove(file.file()));
      put("k=2/c.parquet", "cc");
      assertThatThrownBy(write::commit)
          .hasMessageContaining("replaced or removed " + table.resolve("k=2/c.parquet"));
    }
    try (TableWrite write = begin(LocalStorage.INSTANCE, table)) {
      files(folder(LocalStorage.INSTANCE, table), QueryContext.unlimited(1))
          .forEach(file -> write.remove(file.file()));
      put("k=2/d.parquet", "d");
      write.commit();
    }
    put("k=1/a.parquet", "a");
    assertThat(read()).isEqualTo("ad");
  }

  @Test
  void aWriteThatIsGivenUpLeavesNoFolder() {
    try (TableWrite write = begin(LocalStorage.INSTANCE, temporary.resolve("new/t"))) {
      add(write, temporary.resolve("new/t/k=1"), "a");
    }
    assertThat(temporary.resolve("new")).doesNotExist();
  }

  @Test
  void readsAndFinishesACopyOfAHalfDoneCommitOfVersion1() throws Exception {
    Path fixture = Path.of(CommitTest.class.getResource("/commit-1").toURI());
    table = temporary.resolve("copy");
    try (Stream<Path> files = Files.walk(fixture)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        put(fixture.relativize(file).toString(), Files.readString(file));
      }
    }
    assertThat(read()).isEqualTo("abc");
    assertThat(vacuum(Duration.ofHours(1))).hasSize(2);
    assertThat(readAsAnotherEngine()).isEqualTo("abc");
  }

  @ParameterizedTest
  @CsvSource({
    "inlay commit 2, later Inlay",
    "inlay commit 1|time 2026-01-05T10:00:00Z|writer 0a|add a.parquet 1, damaged",
    "inlay commit 1|time 2026-01-05T10:00:00Z|writer 0a|add %2E./a.parquet 1|end, damaged"
  })
  void aCommitThatCannotBeReadIsAnError(String lines, String complaint) throws IOException {
    put("_inlay_commit_1", lines.replace('|', '\n'));
    put("_inlay_lease_1", "lapsed");
    assertThatThrownBy(this::read)
        .hasMessageContaining("_inlay_commit_1")
        .hasMessageContaining(complaint);
  }

  @Test
  void oneFileIsReplacedWholeByOneWriterAtATime() throws IOException {
    Address file = new Address(LocalStorage.INSTANCE, table.resolve("k=2/c.parquet").toString());
    put("k=2/" + Drafts.nameFor("c.parquet"), "left by a dead writer");
    try (FileWrite write = FileWrite.begin(file, Boundary.OPEN, QueryContext.unlimited(1));
        Upload upload = write.upload()) {
      upload.write(new byte[] {'d'}, 0, 1);
      assertThatThrownBy(() -> FileWrite.begin(file, Boundary.OPEN, QueryContext.unlimited(1)))
          .hasMessageStartingWith("Another writer");
      assertThat(read()).isEqualTo(OLD);
      upload.finish();
    }
    assertThat(read()).isEqualTo("abd");
    assertThat(hiddenFiles()).isEmpty();
  }

  /** Merges the files of {@code k=1}, and moves those of any other partition to {@code k=3}. */
  private void rewrite(Storage storage) {
    QueryContext context = QueryContext.unlimited(1);
    try (TableWrite write = TableWrite.begin(folder(storage, table), Boundary.OPEN, context)) {
      List<DataFile> files = files(folder(storage, table), context);
      String rows = rows(files, context).toUpperCase(Locale.ROOT);
      files.forEach(file -> write.remove(file.file()));
      add(write, table.resolve("k=1"), rows.substring(0, 2));
      add(write, table.resolve("k=3"), rows.substring(2));
      write.commit();
    }
  }

  private static TableWrite begin(Storage storage, Path folder) {
    return TableWrite.begin(folder(storage, folder), Boundary.OPEN, QueryContext.unlimited(1));
  }

  private static void add(TableWrite write, Path folder, String rows) {
    try (Upload upload = write.add(folder(LocalStorage.INSTANCE, folder), "parquet")) {
      upload.write(rows.getBytes(StandardCharsets.UTF_8), 0, rows.length());
      upload.finish();
    }
  }

  private List<StoredFile> vacuum(Duration retention) {
    return Vacuum.run(
        folder(LocalStorage.INSTANCE, table), retention, Boundary.OPEN, QueryContext.unlimited(1));
  }

  private String read() {
    return read(LocalStorage.INSTANCE, table);
  }

  private static String read(Storage storage, Path folder) {
    QueryContext context = QueryContext.unlimited(1);
    return rows(files(folder(storage, folder), context), context);
  }

  private static List<DataFile> files(Folder folder, QueryContext context) {
    return FolderLayout.survey(folder, FORMATS, Declaration.NONE, context).files();
  }

  private static String rows(List<DataFile> files, QueryContext context) {
    StringBuilder rows = new StringBuilder();
    for (DataFile file : files) {
      byte[] bytes = new byte[(int) file.file().size()];
      try (RangeReader reader = file.file().open(context)) {
        reader.read(0, bytes, 0, bytes.length);
      }
      rows.append(new String(bytes, StandardCharsets.UTF_8));
    }
    return sorted(rows);
  }

  private String readAsAnotherEngine() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (String file : allFiles()) {
      rows.append(file.endsWith(".parquet") ? Files.readString(table.resolve(file)) : "");
    }
    return sorted(rows);
  }

  private List<String> hiddenFiles() throws IOException {
    return allFiles().stream().filter(file -> !file.endsWith(".parquet")).toList();
  }

  private List<String> allFiles() throws IOException {
    try (Stream<Path> files = Files.walk(table)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> table.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private static String sorted(CharSequence rows) {
    return rows.chars().sorted().mapToObj(Character::toString).collect(Collectors.joining());
  }

  private static Folder folder(Storage storage, Path path) {
    return new Folder(storage, path.toString());
  }

  private void put(String name, String rows) throws IOException {
    Files.createDirectories(table.resolve(name).getParent());
    Files.writeString(table.resolve(name), rows);
  }
}
