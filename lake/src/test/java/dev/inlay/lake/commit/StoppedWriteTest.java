package dev.inlay.lake.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.testkit.SteppedDisk;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A write that is interrupted, or finds the disk full, leaves nothing behind. */
class StoppedWriteTest {
  private final QueryContext context = QueryContext.unlimited(1);
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInterruptAtAnyCallLeavesAllOrNothing(boolean oneFile) {
    Thread writer = Thread.currentThread();
    AtomicInteger left = new AtomicInteger(-1);
    Storage disk =
        new SteppedDisk(
            () -> {
              if (left.getAndDecrement() == 0) {
                writer.interrupt();
              }
            });
    for (int calls = 0; left.get() < 0; calls++) {
      left.set(calls);
      Path table = root.resolve("t" + calls);
      boolean written = false;
      try {
        write(new Folder(disk, table.toString()), oneFile);
        written = true;
      } catch (InlayException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED);
      } finally {
        assertThat(Thread.interrupted()).isEqualTo(left.get() < 0);
      }
      if (written) {
        assertThat(table.toFile().list())
            .hasSize(oneFile ? 1 : 2)
            .allMatch(name -> name.endsWith(".parquet") || name.equals(LogNames.commit(1)));
      } else {
        assertThat(table).as("after %d calls", calls).doesNotExist();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"false, lease_1", "false, .staged", "true, .lease", "true, .parquet"})
  void aFullDiskLeavesNothing(boolean oneFile, String ending) {
    Storage disk =
        new SteppedDisk(() -> {}) {
          @Override
          public Upload upload(String path, IfExists ifExists, QueryContext writing) {
            Upload upload = super.upload(path, ifExists, writing);
            if (path.endsWith(ending)) {
              upload.close();
              throw new InlayException(ErrorCode.IO, "No space left on device");
            }
            return upload;
          }
        };
    assertThatThrownBy(() -> write(new Folder(disk, root + "/new/t"), oneFile))
        .hasMessage("No space left on device");
    assertThat(root).isEmptyDirectory();
  }

  private void write(Folder table, boolean oneFile) {
    if (oneFile) {
      Address file = new Address(table.storage(), table.pathOf("a.parquet"));
      try (FileWrite write = FileWrite.begin(file, Boundary.OPEN, context)) {
        fill(write.upload());
      }
    } else {
      try (TableWrite write = TableWrite.begin(table, Boundary.OPEN, context)) {
        fill(write.add(table, "parquet"));
        write.commit();
      }
    }
  }

  private static void fill(Upload upload) {
    try (upload) {
      upload.write(new byte[8], 0, 8);
      upload.finish();
    }
  }
}
