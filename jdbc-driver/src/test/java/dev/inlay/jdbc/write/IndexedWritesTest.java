package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What COPY, OPTIMIZE and VACUUM do with sidecars. */
class IndexedWritesTest extends WritableLake {
  private static final String ROWS =
      "(SELECT i * 7919 % 2000 AS id, 'w' || (i * 7919 % 2000) AS word, i % 2 AS k"
          + " FROM range(2000) AS r(i))";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTableKeepsItsIndexesThroughEveryWrite(boolean apart) throws Exception {
    keepSidecars(apart);
    run("COPY " + ROWS + " TO 't' (PARTITION_BY k, INDEX (ID))");
    assertIndexed("t WHERE id = 1000", 1, 2);
    run("COPY " + ROWS + " TO 't' (PARTITION_BY k, APPEND)");
    assertIndexed("t WHERE id = 1000", 2, 4);
    run("OPTIMIZE t");
    assertIndexed("t WHERE id = 1000", 2, 2);
    run("OPTIMIZE t (INDEX word)");
    assertIndexed("t WHERE word = 'w1000'", 2, 2);
    run("COPY (SELECT id, word FROM " + ROWS + ") TO 't/k=2'");
    assertIndexed("t WHERE id = 1000", 3, 3);
    run("COPY " + ROWS + " TO 't' (OVERWRITE)");
    assertIndexed("t WHERE word = 'w1000'", 1, 1);
    assertThat(tree(lake)).noneMatch(path -> path.contains("k="));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soDoesOneFileWhileItHasTheColumn(boolean apart) throws Exception {
    keepSidecars(apart);
    run("COPY " + ROWS + " TO 'one.parquet' (INDEX (id))");
    run("COPY (FROM one WHERE k = 0) TO 'one.parquet' (OVERWRITE)");
    assertIndexed("one WHERE id = 1000", 1, 1);
    run("OPTIMIZE one ORDER BY word");
    assertIndexed("one WHERE id = 1000", 1, 1);
    run("COPY (SELECT 1 AS other) TO 'one.parquet' (OVERWRITE)");
    assertThat(sidecars()).isEmpty();
  }

  @Test
  void badColumnsAreRefusedBeforeAnythingIsWritten() throws Exception {
    String copy = "COPY (SELECT 1 AS v, 2 AS k, [1] AS l) TO 't' (PARTITION_BY k";
    assertRefused(copy + ", INDEX vv)").hasMessageContaining("Did you mean 'v'?");
    assertRefused(copy + ", INDEX k)").hasMessageContaining("partition key");
    assertRefused(copy + ", INDEX l)").hasMessageContaining("single values");
    assertThat(tree(lake)).isEmpty();
    run(copy + ")");
    assertRefused("OPTIMIZE t (INDEX vv)").hasMessageContaining("Unknown column");
    assertRefused("OPTIMIZE t (INDEX k)").hasMessageContaining("partition key");
    assertRefused("OPTIMIZE t (INDEX l)").hasMessageContaining("single values");
  }

  @Test
  void aFailedIndexLeavesTheRowsWrittenOnce() throws Exception {
    Files.writeString(home.resolve("indexes"), "a file in the way");
    keepSidecars(true);
    assertRefused("COPY " + ROWS + " TO 't' (APPEND, INDEX id)")
        .hasMessageContainingAll("The rows were written", "CREATE INDEX");
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("2000");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void vacuumRemovesOnlyOrphansAndDrafts(boolean apart) throws Exception {
    keepSidecars(apart);
    run("COPY " + ROWS + " TO 't' (PARTITION_BY k, INDEX id)");
    Path kept = home.resolve(sidecars().get(0));
    Path orphan = home.resolve(sidecars().get(1));
    long bytes = Files.size(orphan);
    Files.delete(lake.resolve("t").resolve(dataFiles("t").get(1)));
    Path draft = Files.writeString(kept.resolveSibling("__a.parquet.idx.0123abcd.draft"), "x");
    Path notes = Files.writeString(kept.resolveSibling("_notes.idx"), "not a sidecar");

    assertThat(rows("VACUUM t")).containsExactly("1|" + bytes);
    assertThat(List.of(kept, notes)).allMatch(Files::exists);
    assertThat(List.of(draft, orphan.getParent())).noneMatch(Files::exists);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void vacuumOfOneFileRemovesWhatItsDeletedNeighboursLeft(boolean apart) throws Exception {
    keepSidecars(apart);
    run("COPY " + ROWS + " TO 'one.parquet' (INDEX id)");
    run("COPY " + ROWS + " TO '100%.parquet' (INDEX id)");
    run("COPY " + ROWS + " TO 'gone.parquet' (INDEX id)");
    Files.delete(lake.resolve("gone.parquet"));
    run("VACUUM one");
    assertThat(sidecars()).hasSize(2).noneMatch(path -> path.contains("gone"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void vacuumFindsATableThatIsGoneByItsSidecars(boolean apart) throws Exception {
    keepSidecars(apart);
    run("COPY " + ROWS + " TO 'one.parquet' (INDEX id)");
    run("COPY " + ROWS + " TO 'shop/t/a.parquet' (INDEX id)");
    run("COPY " + ROWS + " TO 'u/a.parquet' (INDEX id)");
    assertIndexed("shop.t WHERE id = 1000", 1, 3);
    for (String file : List.of("one.parquet", "shop/t/a.parquet", "u/a.parquet")) {
      Files.delete(lake.resolve(file));
    }
    if (apart) {
      Files.delete(lake.resolve("u"));
    }
    for (String table : List.of("shop.t", "one", "u")) {
      assertThat(rows("VACUUM " + table).get(0)).as(table).startsWith("1|");
    }
    assertThat(sidecars()).isEmpty();
    assertRefused("VACUUM one").hasMessageContaining("Unknown table");
    assertRefused("VACUUM shop").hasMessageContaining("Unknown table");
  }

  @Test
  void aNamedFileIsIndexedLikeTheTableThatItJoins() throws Exception {
    run("COPY " + ROWS + " TO 't' (PARTITION_BY k, INDEX id)");
    run("COPY (SELECT id, word FROM " + ROWS + ") TO 't/k=2/more.parquet'");
    assertIndexed("t WHERE id = 1000", 2, 3);
    run("COPY " + ROWS + " TO 'one.parquet' (INDEX id)");
    run("COPY " + ROWS + " TO 'another.parquet'");
    assertThat(sidecars()).hasSize(4);
  }

  @Test
  void theOptionTakesFieldsOfStructs() throws Exception {
    String copy =
        "COPY (SELECT {'id': id, 'n': {'word': word}} AS s, k AS \"a.b\" FROM " + ROWS + ") TO 't'";
    assertRefused(copy + " (INDEX s.n)").hasMessageContainingAll("single values", "s.n");
    assertRefused(copy + " (INDEX s.no)").hasMessageContaining("'s.no'");
    run(copy + " (INDEX (s.id, \"a.b\"))");
    assertIndexed("t WHERE s.id = 1000", 1, 1);
    run("OPTIMIZE t (INDEX s.n.word)");
    assertThat(rows("SELECT column_name FROM sys.indexes"))
        .containsExactly("a.b", "s.id", "s.n.word");
  }

  private void keepSidecars(boolean apart) throws SQLException {
    reconnect(lake + ";write=true" + (apart ? ";index_dir=" + home.resolve("indexes") : ""));
  }

  private void assertIndexed(String from, int rows, int sidecars) throws Exception {
    assertThat(rows("FROM " + from)).hasSize(rows);
    assertThat(rows("SELECT index_hits > 0, index_stale FROM sys.last_query"))
        .containsExactly("true|0");
    assertThat(sidecars()).hasSize(sidecars);
  }

  private List<String> sidecars() throws IOException {
    return tree(home).stream().filter(path -> path.endsWith(".idx")).toList();
  }
}
