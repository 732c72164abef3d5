package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other programs change a file between statements, and in the middle of one. */
@DisabledOnOs(OS.WINDOWS)
class ReplacedFilesTest extends WritableLake {
  private static final int ROWS = 20_000;

  private Path file;
  private byte[] other;

  enum Change {
    IN_PLACE,
    RENAMED_OVER,
    CUT_SHORT,
    DELETED
  }

  @BeforeEach
  void writeTwoFilesOfOneSize() throws Exception {
    for (String word : List.of("old", "new")) {
      run(
          "COPY (SELECT i, '%1$s' AS word FROM range(%2$d) t(i)) TO '%1$s.parquet' (ROW_GROUP_SIZE 2000, COMPRESSION none)"
              .formatted(word, ROWS));
    }
    file =
        Files.move(
            lake.resolve("old.parquet"),
            Files.createDirectory(lake.resolve("t")).resolve("1.parquet"));
    other = Files.readAllBytes(lake.resolve("new.parquet"));
    assertThat(file).hasSize(other.length);
    reconnect(lake + ";threads=1");
  }

  @ParameterizedTest
  @EnumSource(names = {"IN_PLACE", "RENAMED_OVER"})
  void noCacheServesAReplacedFile(Change change) throws Exception {
    assertHolds("old");
    make(change);
    assertHolds("new");
  }

  @ParameterizedTest
  @EnumSource
  void aChangeInMidResultIsAnErrorThatNamesTheFile(Change change) throws Exception {
    ResultSet result = statement.executeQuery("SELECT word, i FROM t");
    assertThat(result.next()).isTrue();
    make(change);
    assertThatThrownBy(
            () -> {
              while (result.next()) {
                assertThat(result.getString(1)).isEqualTo("old");
              }
            })
        .hasFieldOrPropertyWithValue("SQLState", "58030")
        .hasMessageContaining(file.toString());
    Files.write(file, other);
    assertHolds("new");
  }

  @Test
  void aHalfWrittenFileIsAnErrorUntilItIsWhole() throws Exception {
    Path arriving = Files.createFile(file.resolveSibling("2.parquet"));
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("" + ROWS);
    for (int length : new int[] {1, 4, other.length / 2, other.length - 1}) {
      Files.write(arriving, Arrays.copyOf(other, length));
      assertRefused("SELECT count(*) FROM t").hasMessageContaining(arriving.toString());
    }
    Files.write(arriving, other);
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("" + 2 * ROWS);
  }

  @Test
  void whatIsNoRegularFileIsNeverOpened() throws Exception {
    // Java cannot make a pipe, and a socket's file is of the same kind.
    try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      socket.bind(UnixDomainSocketAddress.of(file.resolveSibling("s.pq")));
    }
    Files.createSymbolicLink(file.resolveSibling("dangling.parquet"), Path.of("absent"));
    assertHolds("old");
    assertRefused("FROM 't/dangling.parquet'").hasMessageContaining("No files match");
    ResultSet result = statement.executeQuery("SELECT i FROM t");
    Files.move(file.resolveSibling("s.pq"), file, StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(
            () -> {
              while (result.next()) {
                assertThat(result.getLong(1)).isLessThan(ROWS);
              }
            })
        .hasMessage(file + " changed while it was being read");
  }

  /** From the footer, the statistics, the dictionary and the pages. */
  private void assertHolds(String word) throws SQLException {
    assertThat(rows("SELECT min(word) FROM t")).containsExactly(word);
    assertThat(rows("SELECT count(*) FROM t WHERE word = '" + word + "'"))
        .containsExactly("" + ROWS);
    assertThat(rows("SELECT word FROM t WHERE i = 7")).containsExactly(word);
    assertThat(rows("SELECT DISTINCT word FROM t")).containsExactly(word);
  }

  /** A replacement has the old size and modification time. */
  private void make(Change change) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    switch (change) {
      case IN_PLACE -> Files.setLastModifiedTime(Files.write(file, other), time);
      case RENAMED_OVER ->
          Files.move(
              Files.setLastModifiedTime(lake.resolve("new.parquet"), time),
              file,
              StandardCopyOption.ATOMIC_MOVE);
      case CUT_SHORT -> Files.write(file, Arrays.copyOf(other, other.length / 2));
      case DELETED -> Files.delete(file);
    }
  }
}
