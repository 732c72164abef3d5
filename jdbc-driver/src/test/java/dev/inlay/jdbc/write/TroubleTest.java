package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An interrupt or a disk without room fails one statement, and leaves nothing behind. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TroubleTest extends WritableLake {
  private static final String ENDLESS = "SELECT a.i * 7919 % 20011 + b.i AS n FROM t a, t b, t c";

  private List<String> before;

  @BeforeEach
  void writeTable() throws Exception {
    run("COPY (FROM range(20000) t(i)) TO 't' (ROW_GROUP_SIZE 2000)");
    Files.createDirectory(home.resolve("temp"));
    reconnect(lake + ";write=true;memory_limit=1KB;temp_dir=" + home.resolve("temp"));
    before = tree(home);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1",
        "FROM t",
        "COPY (FROM t) TO 'u'",
        "OPTIMIZE t ORDER BY i DESC",
        "CREATE INDEX ON t (i)"
      })
  void anInterruptedThreadStartsNothing(String sql) throws Exception {
    Thread.currentThread().interrupt();
    assertInterrupted(() -> statement.execute(sql));
  }

  @Test
  void anInterruptEndsAResult() throws Exception {
    ResultSet result = statement.executeQuery("FROM t");
    assertThat(result.next()).isTrue();
    Thread.currentThread().interrupt();
    assertInterrupted(
        () -> {
          while (result.next()) {
            assertThat(result.getLong(1)).isNotNegative();
          }
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(n) FROM (" + ENDLESS + ")",
        ENDLESS + " ORDER BY n",
        "COPY (" + ENDLESS + ") TO 'u.parquet'",
        "COPY (" + ENDLESS + ") TO 't' (OVERWRITE)"
      })
  void anInterruptStopsAStatementThatWouldRunForHours(String sql) throws Exception {
    CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
        .execute(Thread.currentThread()::interrupt);
    assertInterrupted(() -> statement.execute(sql));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM t ORDER BY i % 7, i",
        "SELECT i, count(*) FROM t GROUP BY i",
        "COPY (FROM t ORDER BY i % 7) TO 'u'",
        "OPTIMIZE t ORDER BY i DESC",
        "CREATE INDEX ON t (i)"
      })
  void aTemporaryFolderThatTakesNothingIsNamed(String sql) throws Exception {
    Path temp = home.resolve("temp");
    Files.delete(temp);
    Files.createFile(temp);
    assertThatThrownBy(() -> rows(sql))
        .hasFieldOrPropertyWithValue("SQLState", "58030")
        .hasMessageContainingAll(temp + " is not a folder", "temp_dir");
    Files.delete(temp);
    Files.createDirectory(temp);
    assertUnharmed();
  }

  @Test
  void noWriteGoesPastTheFolderDepth() throws Exception {
    List<String> keys = IntStream.range(0, 65).mapToObj(key -> "k" + key).toList();
    assertRefused(
            "COPY (SELECT 1 AS i, 1 AS %s) TO 'u' (PARTITION_BY (%s))"
                .formatted(String.join(", 1 AS ", keys), String.join(", ", keys)))
        .hasMessageContaining("folder_depth");
    assertUnharmed();
    Files.createDirectories(lake.resolve("t" + "/d".repeat(65)));
    assertRefused("VACUUM t").hasMessageContaining("folder_depth");
  }

  private void assertInterrupted(ThrowingCallable call) throws Exception {
    try {
      assertThatThrownBy(call).hasFieldOrPropertyWithValue("SQLState", "57014");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertUnharmed();
  }

  private void assertUnharmed() throws Exception {
    assertThat(tree(home)).isEqualTo(before);
    assertThat(rows("SELECT count(DISTINCT i) FROM t")).containsExactly("20000");
    assertThat(run("COPY (SELECT 1 AS i) TO 't' (APPEND)")).isEqualTo(1);
  }
}
