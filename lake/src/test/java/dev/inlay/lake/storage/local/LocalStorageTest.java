package dev.inlay.lake.storage.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
  private static final LocalStorage STORAGE = LocalStorage.INSTANCE;

  @TempDir Path root;
  private final QueryContext context = QueryContext.unlimited(1);

  @Test
  void listsWantedNamesInOrder() throws IOException {
    for (String name : List.of("b", "a", "skipped", "what?")) {
      Files.writeString(root.resolve(name), name);
    }
    Files.createDirectory(root.resolve("c"));

    List<Entry> entries = folder(root).list(name -> !name.equals("skipped"), context);

    assertThat(entries).extracting(Entry::name).containsExactly("a", "b", "c", "what?");
    assertThat(entries.get(2)).isInstanceOf(Folder.class);
    assertThat(context.counters().get(Counter.FOLDERS_LISTED)).isEqualTo(1);
  }

  @Test
  void readsNamesAsUtf8InAnyLocale() throws IOException {
    Path city = Files.createDirectory(LocalPaths.path(root + "/Zürich"));
    Files.writeString(city.resolve("f"), "x");

    Folder found = (Folder) folder(root).list(name -> true, context).get(0);

    assertThat(found.name()).isEqualTo("Zürich");
    assertThat(read((StoredFile) found.list(name -> true, context).get(0))).containsExactly('x');
    assertThat(Address.of(root.toUri() + "Z%C3%BCrich", StorageOptions.NONE).require(context))
        .isEqualTo(found);
  }

  @Test
  void locatesPathsAndUris() throws IOException {
    Path spaced = Files.createDirectory(root.resolve("a b"));
    for (String location :
        List.of(spaced + "/", spaced + "/.", "file:" + spaced, spaced.toUri().toString())) {
      assertThat(Address.of(location, StorageOptions.NONE).require(context).path())
          .isEqualTo(spaced.toString());
    }
    assertThatThrownBy(() -> Address.of(root + "/absent", StorageOptions.NONE).require(context))
        .hasMessage("No such file or folder: " + root + "/absent")
        .hasFieldOrPropertyWithValue("code", ErrorCode.BAD_LOCATION);
    assertThatThrownBy(() -> Address.of(root + "/*.parquet", StorageOptions.NONE).require(context))
        .hasMessageContaining("A location is no pattern");
  }

  @Test
  void followsLinksButNotRoundInCircles() throws IOException {
    Path left = Files.createDirectory(root.resolve("left"));
    Path right = Files.createDirectory(root.resolve("right"));
    Files.writeString(right.resolve("file"), "x");
    Files.createSymbolicLink(left.resolve("across"), right);
    Files.createSymbolicLink(right.resolve("back"), left);
    Files.createSymbolicLink(left.resolve("up"), root);
    Files.createSymbolicLink(left.resolve("dangling"), root.resolve("absent"));
    Files.createSymbolicLink(left.resolve("loop"), left.resolve("loop"));

    List<Entry> entries = folder(left).list(name -> true, context);

    assertThat(entries).extracting(Entry::name).containsExactly("across");
    assertThat(((Folder) entries.get(0)).list(name -> true, context))
        .extracting(Entry::name)
        .containsExactly("file");
  }

  @Test
  void findsAFileThatIsRenamedDuringTheListing() throws IOException {
    File old = Files.writeString(root.resolve("old"), "x").toFile();
    Files.writeString(root.resolve("unwanted"), "x");
    List<String> asked = new ArrayList<>();
    List<Entry> entries =
        folder(root)
            .list(
                name -> {
                  asked.add(name);
                  return name.equals("old")
                      ? old.renameTo(root.resolve("new").toFile())
                      : name.equals("new");
                },
                context);
    assertThat(entries).extracting(Entry::name).containsExactly("new");
    assertThat(asked).containsExactlyInAnyOrder("old", "unwanted", "new");
  }

  @Test
  void givesUpOnAFileThatNeverStays() throws IOException {
    Files.writeString(root.resolve("a"), "x");
    Predicate<String> renaming =
        name -> root.resolve(name).toFile().renameTo(root.resolve(name + "a").toFile());
    assertThatThrownBy(() -> folder(root).list(renaming, context))
        .hasFieldOrPropertyWithValue("code", ErrorCode.IO)
        .hasMessageStartingWith("Cannot list " + root);
  }

  @Test
  void waitsOutOnlyATickThatIsNotOver() {
    long second = 1_000_000_000;
    long stamp = 5 * second + 1;
    FileClock coarse = FileClock.of("Linux 6.8.0-45-generic");
    assertThat(coarse.left(stamp, stamp + 1_000_000)).isEqualTo(15_000_000);
    assertThat(coarse.left(stamp, stamp + second)).isZero();
    assertThat(coarse.left(stamp, stamp - second)).isZero();
    FileClock exact = FileClock.of("Linux 6.13.1");
    assertThat(exact.left(stamp, stamp)).isZero();
    assertThat(exact.left(5 * second, 6 * second)).isPositive();
  }

  @Test
  void readsARangeOfManyPieces() throws IOException {
    byte[] bytes = new byte[1_000_003];
    new Random(1).nextBytes(bytes);
    byte[] into = new byte[bytes.length];
    try (RangeReader reader = write(bytes).open(context)) {
      reader.read(3, into, 3, bytes.length - 3);
      reader.read(0, into, 0, 3);
      assertThatThrownBy(() -> reader.read(1, into, 0, bytes.length)).hasMessageContaining("data");
    }
    assertThat(into).isEqualTo(bytes);
    assertThat(context.counters().get(Counter.BYTES_READ)).isEqualTo(bytes.length);
  }

  @Test
  void refusesAFileThatChangedShrankOrVanished() throws IOException {
    StoredFile file = write(new byte[8]);
    Path path = Path.of(file.path());
    try (RangeReader reader = file.open(context)) {
      Files.setLastModifiedTime(path, FileTime.fromMillis(0));
      assertThatThrownBy(() -> reader.read(0, new byte[8], 0, 8))
          .hasMessage(path + " changed while it was being read");
    }
    Files.write(path, new byte[4]);
    assertThatThrownBy(() -> read(file)).hasMessageContaining(path + " changed");
    Files.delete(path);
    assertThatThrownBy(() -> read(file)).hasMessage(path + " no longer exists");
  }

  @Test
  void anInterruptStopsOnlyItsOwnReader() throws IOException {
    StoredFile file = write(new byte[] {7});
    try (RangeReader other = file.open(context)) {
      Thread.currentThread().interrupt();
      try {
        assertThatThrownBy(() -> read(file))
            .hasFieldOrPropertyWithValue("code", ErrorCode.CANCELLED);
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
      byte[] into = new byte[1];
      other.read(0, into, 0, 1);
      assertThat(into).containsExactly(7);
    }
  }

  private Folder folder(Path path) {
    return new Folder(STORAGE, path.toString());
  }

  private StoredFile write(byte[] bytes) throws IOException {
    Path path = Files.write(root.resolve("data"), bytes);
    return (StoredFile) Address.of(path.toString(), StorageOptions.NONE).require(context);
  }

  private byte[] read(StoredFile file) {
    byte[] bytes = new byte[(int) file.size()];
    try (RangeReader reader = file.open(context)) {
      reader.read(0, bytes, 0, bytes.length);
    }
    return bytes;
  }
}
