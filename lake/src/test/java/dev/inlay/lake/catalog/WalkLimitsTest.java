package dev.inlay.lake.catalog;

import static dev.inlay.lake.catalog.FakeLake.files;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.testkit.SteppedDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every walk ends, whatever the folders, links and patterns, and spoils no other table. */
@DisabledOnOs(OS.WINDOWS)
class WalkLimitsTest {
  private final QueryContext context = QueryContext.unlimited(2);
  @TempDir Path root;
  private FakeLake lake;

  @BeforeEach
  void create() {
    lake = new FakeLake(root).with("sound.pq");
  }

  @Test
  void foldersMayNestUpToTheLimit() {
    lake.with("t/k=1/" + "d/".repeat(63) + "a.pq", "s/".repeat(64) + "b.pq");
    assertThat(files(lake.table("t"))).containsExactly("a.pq [1]");
    assertThat(matches("s/**")).containsExactly("b.pq");
    assertThat(files(lake.table("s.".repeat(62) + "s", "s"))).containsExactly("b.pq");
    // Each name on the way may match in two ways, and only one of them must be tried.
    assertThat(lake.table("s.".repeat(62) + "s", "absent")).isNull();
  }

  @Test
  void deeperOnesAreRefusedByEveryWalk() {
    lake.with("t/k=1/" + "d/".repeat(64) + "a.pq", "s/".repeat(70) + "b.pq");
    assertPast("folder_depth", () -> lake.table("t"));
    assertPast("folder_depth", () -> matches("t"));
    assertPast("folder_depth", () -> matches("s/**"));
    assertPast("folder_depth", () -> matches("*/".repeat(65) + "*.pq"));
    assertPast("folder_depth", () -> lake.table("s.".repeat(63) + "s", "s"));
    assertThat(names(lake.open())).containsExactly("sound", "t", "s.".repeat(64) + "s");
  }

  @Test
  void noPatternTakesLong() {
    String name = "a".repeat(250) + ".pq";
    lake.with("t/" + "d/".repeat(30) + name);
    assertThat(matches("t/" + "**/".repeat(2000) + "*.pq")).containsExactly(name);
    assertThat(matches("t/" + "**/d/".repeat(30) + "*.pq")).containsExactly(name);
    for (String last : List.of("*a".repeat(100) + "b", "{a,b}".repeat(40) + "*")) {
      assertThatThrownBy(() -> matches("t/**/" + last)).hasMessageContaining("No files match");
    }
    assertPast("path_length", () -> matches("[".repeat(8193)));
    assertPast("path_length", () -> lake.open().destination("a/".repeat(5000), context));
  }

  @Test
  void aPatternThatMatchesTooMuchIsRefused() {
    Storage crowded =
        new Disk() {
          @Override
          public List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext listing) {
            return Collections.nCopies(
                1_000_001, new StoredFile(this, folder.pathOf("a.pq"), 9, "1"));
          }
        };
    assertPast("glob_expansion", () -> open(crowded).layoutOf(List.of("*.pq"), context));
  }

  @Test
  void aCycleOfLinksGivesNoFileTwice() throws IOException {
    lake.with("t/k=1/a.pq", "t/k=2/b.pq");
    lake.link("t/k=1/across", "t/k=2").link("t/k=2/back", "t/k=1").link("t/k=1/up", "t");
    lake.link("t/k=3", "t").link("t/k=1/loop.pq", "t/k=1/loop.pq").link("t/gone.pq", "absent");
    assertThat(files(lake.table("t"))).containsExactly("a.pq [1]", "b.pq [2]");
    assertThat(matches("t/**")).containsExactly("a.pq [1]", "b.pq [2]");
    assertThat(matches("t/*/across/*")).containsExactly("b.pq [1]");
    assertThat(names(lake.open())).containsExactly("sound", "t");
  }

  @Test
  void aPartitionHasAFolderOnceHoweverManyLinksLeadThere() throws IOException {
    lake.with("_store/v1/a.pq", "t/_versions/b.pq").link("_store/latest", "_store/v1");
    lake.link("t/k=1", "_store").link("t/k=2/one", "_store").link("t/k=2/two", "_store/v1");
    lake.link("t/k=3/current", "t/_versions");
    assertThat(files(lake.table("t"))).containsExactly("a.pq [1]", "a.pq [2]", "b.pq [3]");
    assertThat(matches("t/**")).containsExactly("a.pq [1]", "a.pq [2]", "b.pq [3]");
  }

  @Test
  void linksThatDoubleAtEachLevelEnd() throws IOException {
    for (int level = 0; level < 24; level++) {
      lake.link("_fan/" + level + "/a", "_fan/" + (level + 1));
      lake.link("_fan/" + level + "/b", "_fan/" + (level + 1));
    }
    lake.with("_fan/24/a.pq", "_store/b.pq").link("t/k=1", "_fan/0").link("fan", "_fan/0");
    lake.link("_schema/orders", "_store").link("shop", "_schema");
    assertThat(matches("_fan/**")).containsExactly("a.pq");
    assertPast("link_repeats", () -> lake.table("t"));
    assertThat(names(lake.open())).contains("sound", "t", "shop.orders").hasSizeLessThan(1100);
    assertThat(context.warnings().messages()).singleElement().asString().contains("link_repeats");
  }

  @Test
  void moreLinksThanTheSystemFollowsAreAnErrorAndNotAShortTable() throws IOException {
    for (int level = 0; level < 50; level++) {
      lake.link("_chain/" + level + "/next", "_chain/" + (level + 1));
    }
    lake.with("_chain/50/b.pq", "t/k=1/a.pq").link("t/k=2", "_chain/0");
    assertThatThrownBy(() -> lake.table("t"))
        .hasMessageContaining("Cannot read " + root + "/t/k=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"locked", "metadata", "t/k=2"})
  void anUnreadableFolderFailsOnlyItsOwnTable(String locked) {
    lake.with(locked + "/a.pq", "t/k=1/a.pq");
    Lake opened =
        open(
            new Disk() {
              @Override
              public List<Entry> list(
                  Folder folder, Predicate<String> wanted, QueryContext listing) {
                if (folder.path().endsWith(locked)) {
                  throw new InlayException(ErrorCode.ACCESS_DENIED, folder.path());
                }
                return super.list(folder, wanted, listing);
              }
            });
    String table = locked.replace("/k=2", "");
    assertThat(names(opened)).contains("sound", table);
    assertThatThrownBy(() -> opened.table(List.of(table), context)).hasMessageEndingWith(locked);
    assertThat(files(opened.table(List.of("sound"), context))).containsExactly("sound.pq");
  }

  private Lake open(Storage storage) {
    return lake.open(new Folder(storage, root.toString()), LakeOptions.DEFAULTS);
  }

  private List<String> matches(String path) {
    return files(lake.open().tableOf(List.of(path), context));
  }

  private List<String> names(Lake opened) {
    return opened.tables(context).stream().map(TableName::toString).toList();
  }

  private static void assertPast(String limit, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasFieldOrPropertyWithValue("code", ErrorCode.LIMIT_EXCEEDED)
        .hasMessageContaining(limit);
  }

  /** The local disk, for a test to change one of its answers. */
  private static class Disk extends SteppedDisk {
    Disk() {
      super(() -> {});
    }
  }
}
