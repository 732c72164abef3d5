package dev.inlay.connector.iceberg.write;

import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.managed.NewFiles;
import dev.inlay.lake.managed.TableChange;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.parquet.write.FileSummary;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.storage.local.LocalStorage;
import dev.inlay.lake.testkit.SteppedDisk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers that race, fail or are stopped. */
class CommitTest extends InWarehouse {
  private static final String ROW = "SELECT 1 AS id";

  @Test
  void concurrentAppendsAllLand() throws Exception {
    warehouse.copy(ROW, "t");
    Callable<Long> append =
        () -> {
          try (Warehouse own = new Warehouse(folder)) {
            return own.copy(ROW, "t", "APPEND");
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(3);
    for (Future<Long> rows : threads.invokeAll(Collections.nCopies(3, append))) {
      assertThat(rows.get()).isEqualTo(1);
    }
    threads.shutdown();

    assertThat(warehouse.query("SELECT count(*) FROM t")).containsExactly("4");
    assertThat(folder.resolve("t/metadata/version-hint.text")).hasContent("4");
  }

  @Test
  void anAppendThatLosesItsFileNameTriesTheNext() throws Exception {
    warehouse.copy(ROW, "t");
    write(rivalBefore("v2.metadata.json"), false);

    assertThat(warehouse.plan("t", alwaysTrue())).hasSize(3);
  }

  @Test
  void anOverwriteNeverLosesAnAppend() throws Exception {
    warehouse.copy(ROW, "t");

    assertConflict(() -> write(rivalBefore("v2.metadata.json"), true));
    assertThat(warehouse.query("SELECT count(*) FROM t")).containsExactly("2");
    assertThat(folder.resolve("t/data").toFile().list()).hasSize(2);
  }

  @Test
  void theSecondCreationFails() throws Exception {
    assertConflict(() -> write(rivalBefore("v1.metadata.json"), false));

    assertThat(warehouse.query("FROM t")).containsExactly("1");
    assertThat(folder.resolve("t/data").toFile().list()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailureAtAnyCallLeavesAllOrNothing(boolean exists) throws Exception {
    if (exists) {
      warehouse.copy(ROW, "t");
    }
    List<Path> before = warehouse.contents();
    int failures = 0;
    while (!writeFailingAt(failures)) {
      assertThat(warehouse.contents()).as("after a failure at step %s", failures).isEqualTo(before);
      failures++;
    }

    assertThat(failures).isGreaterThan(20);
    assertThat(warehouse.plan("t", alwaysTrue()))
        .hasSize(exists ? 2 : 1)
        .allMatch(file -> Files.exists(Path.of(file.location())));
  }

  @Test
  void aQueryThatFailsOrIsStoppedLeavesNothing() throws Exception {
    assertThatThrownBy(
            () ->
                warehouse.copy(
                    "SELECT n, 1 // (50000 - n) AS v FROM range(60000) r(n)",
                    "t",
                    "FILE_SIZE 10000"))
        .hasMessageContaining("zero");
    assertThat(folder).isEmptyDirectory();

    try (Statement statement = warehouse.connection().createStatement()) {
      CompletableFuture<Void> stopping =
          CompletableFuture.runAsync(() -> cancelOnceItWrites(statement));
      assertThatThrownBy(
              () ->
                  statement.execute(
                      "COPY (FROM range(100000000000)) TO 't' (FORMAT iceberg, FILE_SIZE 100000)"))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
      stopping.join();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aDeadCreationIsNeverReadAndCanBeRepeated() throws Exception {
    warehouse.execute("COPY (SELECT 9 AS id) TO 't/data/left.parquet'");
    Files.createFile(
        Files.createDirectory(folder.resolve("t/metadata")).resolve("pending-1.metadata.json.tmp"));

    assertThatThrownBy(() -> warehouse.query("FROM t.data")).isInstanceOf(SQLException.class);
    warehouse.copy(ROW, "t");
    assertThat(warehouse.query("FROM t")).containsExactly("1");
  }

  private void cancelOnceItWrites(Statement statement) {
    while (!Files.exists(folder.resolve("t/data"))) {
      Thread.onSpinWait();
    }
    assertThatCode(statement::cancel).doesNotThrowAnyException();
  }

  private static void assertConflict(Runnable write) {
    assertThatThrownBy(write::run)
        .isInstanceOfSatisfying(
            InlayException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CONFLICT));
  }

  /** A disk on which another writer commits just before this one creates a file. */
  private Storage rivalBefore(String name) {
    return new SteppedDisk(() -> {}) {
      @Override
      public Upload upload(String path, IfExists ifExists, QueryContext context) {
        if (path.endsWith(name)) {
          assertThatCode(() -> warehouse.copy(ROW, "t", "APPEND")).doesNotThrowAnyException();
        }
        return super.upload(path, ifExists, context);
      }
    };
  }

  /** Says whether the write succeeded. */
  private boolean writeFailingAt(int step) {
    AtomicInteger steps = new AtomicInteger();
    try {
      write(
          new SteppedDisk(
              () -> {
                if (steps.getAndIncrement() == step) {
                  throw new InlayException(ErrorCode.IO, "The disk is broken");
                }
              }) {
            @Override
            public Upload upload(String path, IfExists ifExists, QueryContext context) {
              try {
                return super.upload(path, ifExists, context);
              } catch (InlayException e) {
                // Nobody can close an upload that was opened and never returned.
                Folder parent = new Folder(LocalStorage.INSTANCE, path).parent();
                parent.storage().writer().discardUploads(parent, name -> true, context);
                throw e;
              }
            }
          },
          false);
      return true;
    } catch (InlayException e) {
      assertThat(e).hasMessageContaining("The disk is broken");
      return false;
    }
  }

  /** Commits one file, which nothing may read. */
  private void write(Storage disk, boolean replace) {
    QueryContext context = QueryContext.unlimited(1);
    TableFolder table =
        new TableFolder(new Folder(disk, warehouse.path("t")), Boundary.OPEN, StorageOptions.NONE);
    try (NewFiles files = new NewFiles(table, context)) {
      TableChange change =
          new IcebergWriter()
              .change(
                  table, List.of(new Field("id", SimpleType.INTEGER)), List.of(), files, context);
      String path = change.nextPath(List.of());
      try (Upload upload = files.create(path)) {
        upload.finish();
      }
      change.commit(
          List.of(
              new TableChange.Added(path, List.of(), new FileSummary(1, 0, List.of(), List.of()))),
          replace);
    }
  }
}
