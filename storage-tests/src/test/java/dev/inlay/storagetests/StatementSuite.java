package dev.inlay.storagetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** COPY, OPTIMIZE and VACUUM on a storage that can be written. */
public abstract class StatementSuite extends WriterSuite {
  private static final String TOTALS = "SELECT count(*), count(DISTINCT name), sum(id) FROM t";

  @Test
  void aTableIsWrittenAddedToMergedAndReplaced() throws IOException, SQLException {
    put("written/people.parquet", SampleLake.people());
    String copy =
        "COPY (SELECT *, CASE WHEN MOD(id, 2) = 0 THEN 'a/b' ELSE 'ü +' END AS k FROM people WHERE %s) TO 't' (PARTITION_BY (k)%s)";

    try (Connection lake = connect("written", "write=true")) {
      assertThat(rows(lake, copy.formatted("id < 4000", ""))).containsExactly("4000");
      assertThat(rows(lake, copy.formatted("id >= 4000", ", APPEND"))).containsExactly("6000");
      assertThat(rows(lake, TOTALS)).containsExactly("10000 10000 49995000");

      rows(lake, "OPTIMIZE t ORDER BY name");
      assertThat(rows(lake, TOTALS)).containsExactly("10000 10000 49995000");
      assertThat(rows(lake, "SELECT k, count(DISTINCT _file) FROM t GROUP BY k ORDER BY k"))
          .containsExactly("a/b 1", "ü + 1");

      rows(lake, copy.formatted("id = 2", ", OVERWRITE"));
      assertThat(rows(lake, "VACUUM t RETAIN 0 HOURS")).singleElement().asString().startsWith("6 ");
      assertThat(rows(lake, "FROM t")).containsExactly("2 n2 a/b");
    }
    assertThat(list("written/t"))
        .extracting(Entry::name)
        .containsExactly(
            "_inlay_commit_1", "_inlay_commit_2", "_inlay_commit_3", "_inlay_commit_4", "k=a%2Fb");
    assertThat(list("written/t/k=a%2Fb")).hasSize(1);
  }

  @Test
  void textIsWrittenAddedToAndReplaced() throws IOException, SQLException {
    put("text/people.parquet", SampleLake.people());
    String copy = "COPY (FROM people WHERE %s) TO 't' (FORMAT jsonl, %s)";

    try (Connection lake = connect("text", "write=true")) {
      rows(lake, copy.formatted("id < 4000", "COMPRESSION gzip"));
      rows(lake, copy.formatted("id >= 4000", "COMPRESSION zstd, APPEND"));
      assertThat(rows(lake, TOTALS)).containsExactly("10000 10000 49995000");

      rows(lake, copy.formatted("id < 0", "APPEND"));
      rows(lake, copy.formatted("id = 2", "OVERWRITE"));
      rows(lake, "COPY t TO 'one.jsonl'");
      assertThat(rows(lake, "FROM one")).containsExactly("2 n2");
      assertThat(rows(lake, "COPY (FROM t WHERE false) TO 'none.jsonl'")).containsExactly("0");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void indexesFollowTheWrites(boolean apart, @TempDir Path indexes)
      throws IOException, SQLException {
    String name = "indexed-" + apart;
    put(name + "/people.parquet", SampleLake.people());
    String copy = "COPY (SELECT *, 'a/b' AS k FROM people WHERE %s) TO 't' (PARTITION_BY (k), %s)";

    try (Connection lake = connect(name, "write=true" + (apart ? ";index_dir=" + indexes : ""))) {
      for (String write :
          List.of(
              copy.formatted("id < 50", "INDEX (name)"),
              copy.formatted("id BETWEEN 50 AND 99", "APPEND"),
              "OPTIMIZE t",
              copy.formatted("id < 80", "OVERWRITE"))) {
        rows(lake, write);
        assertThat(rows(lake, "SELECT id FROM t WHERE name = 'n42'")).containsExactly("42");
        assertThat(rows(lake, "SELECT index_hits, index_stale FROM sys.last_query"))
            .as(write)
            .containsExactly("1 0");
      }
      assertThat(rows(lake, "VACUUM t")).containsExactly("0 0");
      List<Entry> files = list(name + "/t/k=a%2Fb");
      assertThat(files).hasSize(apart ? 1 : 2);

      Entry data = files.get(files.size() - 1);
      data.storage().writer().delete(List.of(data), execution());
      assertThat(rows(lake, "VACUUM t")).singleElement().asString().startsWith("1 ");
    }
  }

  @Test
  void oneFileIsWrittenAndRewrittenInPlace() throws IOException, SQLException {
    put("single/people.parquet", SampleLake.people());

    try (Connection lake = connect("single", "write=true")) {
      rows(lake, "COPY people TO 't.parquet'");
      assertThatThrownBy(() -> rows(lake, "COPY people TO 't.parquet'"))
          .hasMessageContaining("OVERWRITE");
      rows(lake, "OPTIMIZE t ORDER BY id DESC");

      assertThat(rows(lake, TOTALS)).containsExactly("10000 10000 49995000");
      assertThat(rows(lake, "SELECT id FROM t LIMIT 1")).containsExactly("9999");
    }
    assertThat(list("single"))
        .extracting(Entry::name)
        .containsExactly("people.parquet", "t.parquet");
  }

  /** The table's ids count up from zero, and each COPY adds two, in two files. */
  @Test
  void readersSeeEachRowOnceWhileAWriterAddsAndMerges() throws IOException, SQLException {
    put("busy/t/k=0/a.parquet", SampleLake.row(0));
    int rounds = 4 * EFFORT;
    Background<Boolean> writer =
        new Background<>(
            () -> {
              try (Connection lake = connect("busy", "write=true")) {
                for (int id = 1; id < 2 * rounds; id += 2) {
                  rows(
                      lake,
                      "COPY (FROM (VALUES (%d, 0), (%d, 1)) AS v (id, k)) TO 't' (PARTITION_BY (k), APPEND)"
                          .formatted(id, id + 1));
                  rows(lake, "OPTIMIZE t");
                }
              }
              return true;
            });
    AtomicBoolean writing = new AtomicBoolean(true);
    Background<Long> reader = new Background<>(() -> readWhile(writing));
    try {
      writer.await();
    } finally {
      writing.set(false);
    }
    assertThat(reader.await()).isEqualTo(2L * rounds + 1);
  }

  /** Returns how many rows there are in the end. */
  private long readWhile(AtomicBoolean writing) throws SQLException {
    try (Connection lake = connect("busy")) {
      long count = 0;
      for (boolean again = true; again; ) {
        again = writing.get();
        List<String> ids = rows(lake, "SELECT id FROM t ORDER BY id");
        assertThat((long) ids.size()).isOdd().isGreaterThanOrEqualTo(count);
        count = ids.size();
        assertThat(ids).isEqualTo(LongStream.range(0, count).mapToObj(Long::toString).toList());
      }
      return count;
    }
  }
}
