package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.local.LocalStorage;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class VacuumTest extends WritableLake {
  private static final String DEAD_LEASE =
      """
      inlay lease 1
      writer 0123456789ab
      expires 2001-01-01T00:00:00Z
      machine elsewhere
      process 1 1 1
      """;

  @Test
  void retiredFilesGoOncePastTheRetention() throws Exception {
    run("COPY (SELECT 1 AS v) TO 't'");
    long bytes = Files.size(lake.resolve("t").resolve(dataFiles("t").get(0)));
    run("COPY (SELECT 2 AS v) TO 't' (OVERWRITE)");
    put("t/_notes.txt", "kept");

    assertThat(rows("VACUUM t")).containsExactly("0|0");
    assertThat(rows("VACUUM t RETAIN 99999999999999999999 HOURS")).containsExactly("0|0");
    assertThat(rows("VACUUM main.T RETAIN 0 HOURS")).containsExactly("1|" + bytes);
    assertThat(tree(lake)).contains("t/_notes.txt").noneMatch(path -> path.contains("retired"));
    assertThat(rows("FROM t")).containsExactly("2");
  }

  @Test
  void aRetiredFileLeavesTheCacheAtOnce() throws Exception {
    run("COPY (SELECT 1 AS v) TO 't'");
    rows("FROM t");
    String path = lake.resolve("t").resolve(dataFiles("t").get(0)).toString();
    StoredFile file = (StoredFile) LocalStorage.INSTANCE.find(path, QueryContext.unlimited(1));
    record Note(long retainedBytes) implements FileCache.Part {}
    FileCache.put(file, 0, new Note(1));
    run("COPY (SELECT 2 AS v) TO 't' (APPEND)");
    assertThat(FileCache.find(file, Note.class, 0)).isNotNull();
    run("COPY (SELECT 3 AS v) TO 't' (OVERWRITE)");
    assertThat(FileCache.find(file, Note.class, 0)).isNull();
  }

  @Test
  void aDayThatWasWrittenOnItsOwnIsFound() throws SQLException {
    for (int round = 0; round < 2; round++) {
      run("COPY (SELECT 1 AS v) TO 't/2020-03-04' (OVERWRITE)");
    }
    assertThat(rows("VACUUM t RETAIN 0 HOURS")).singleElement().asString().startsWith("1|");
  }

  @Test
  void aTableWhoseFirstCopyDiedIsCleared() throws Exception {
    put("shop/t/_inlay_lease_1", DEAD_LEASE);
    put("shop/t/_inlay_staged_1_0123456789ab/part.parquet.staged", "12345");
    put("_inlay_writing_one.parquet.lease", DEAD_LEASE);

    assertThat(rows("VACUUM shop.t")).containsExactly("1|5");
    assertThat(rows("VACUUM one")).containsExactly("0|0");
    assertThat(tree(lake)).containsExactly("shop", "shop/t", "shop/t/_inlay_commit_1");
    assertThat(run("COPY (SELECT 1 AS v) TO 'shop/t'")).isOne();
  }

  @Test
  void aFileIsClearedOfItsDeadWriterWhetherATableOrPartOfOne() throws Exception {
    run("COPY (SELECT 1 AS v) TO 'one.parquet'");
    run("COPY one TO 't/k=1/a.parquet'");
    List<String> before = tree(lake);
    put("_inlay_writing_one.parquet.lease", DEAD_LEASE);
    put("t/k=1/_inlay_writing_b.parquet.lease", DEAD_LEASE);

    run("VACUUM one");
    run("VACUUM t");
    assertThat(tree(lake)).isEqualTo(before);
  }

  @Test
  void onlyATableWithFilesCanBeNamed() throws SQLException {
    run("COPY (SELECT 1 AS v) TO 'orders'");
    run("CREATE VIEW recent AS FROM orders");
    assertRefused("VACUUM ordrs").hasMessageContaining("Did you mean 'orders'?");
    assertRefused("VACUUM recent").hasMessageContaining("is a view");
    assertRefused("VACUUM sys.last_query").hasMessageContaining("system table");
    assertRefused("VACUUM orders RETAIN -1 HOURS").hasMessageContaining("Syntax error");
  }
}
