package dev.inlay.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IndexStatementTest extends WritableLake {
  private static final String COVERAGE =
      "SELECT column_name, files_indexed, files_stale, files_missing FROM sys.indexes";

  @BeforeEach
  void write() throws SQLException {
    run(
        "COPY (SELECT range AS id, range % 2 AS k, {'f': range} AS s FROM range(100)) TO 't' (PARTITION_BY (k))");
  }

  @Test
  void coverageFollowsTheFiles() throws Exception {
    assertThat(rows("CREATE INDEX ON t (id, s.f)")).containsExactly("2|0|0");
    assertThat(rows("CREATE INDEX IF NOT EXISTS i ON 't/*/*.parquet' (ID)"))
        .containsExactly("0|0|2");
    Path first = lake.resolve("t").resolve(dataFiles("t").get(0));
    Files.setLastModifiedTime(first, FileTime.fromMillis(0));
    Files.copy(first, first.resolveSibling("copy.parquet"));
    put("broken.parquet", "no footer");
    assertThat(rows(COVERAGE)).containsExactly("id|1|1|1", "s.f|1|1|1");
    assertThat(rows("CREATE INDEX ON t (id)")).containsExactly("1|1|1");
    assertThat(rows("DROP INDEX ON t (id)")).containsExactly("3|0");
    assertThat(rows("DROP INDEX IF EXISTS ON t (id)")).containsExactly("0|3");
    assertThat(rows(COVERAGE)).containsExactly("s.f|2|0|1");
    ResultSet info = connection.getMetaData().getIndexInfo(null, null, "t", false, true);
    assertThat(info.next()).isTrue();
    assertThat(info.getString("COLUMN_NAME")).isEqualTo("s.f");
    assertThat(info.getShort("TYPE")).isEqualTo(DatabaseMetaData.tableIndexOther);
  }

  @Test
  void indexDirLeavesTheLakeAlone() throws Exception {
    List<String> before = tree(lake);
    reconnect(lake + ";write=true;metadata_ttl=1h;index_dir=" + home.resolve("idx"));
    run("CREATE INDEX ON t (id)");
    assertThat(rows(COVERAGE)).containsExactly("id|2|0|0");
    assertThat(tree(lake)).isEqualTo(before);
    run("DROP INDEX ON t (id)");
    assertThat(rows(COVERAGE)).isEmpty();
  }

  @Test
  void anIndexDirInsideTheLocationIsNoTable() throws Exception {
    for (Path location : List.of(lake.resolve("t"), lake)) {
      reconnect(location + ";write=true;index_dir=" + location.resolve("idx"));
      run("CREATE INDEX ON t (id)");
      assertThat(rows("SHOW TABLES")).containsExactly("t");
      assertThat(rows(COVERAGE)).containsExactly("id|2|0|0");
      Files.move(location.resolve("idx"), Files.createTempDirectory(home, "").resolve("idx"));
    }
  }

  @Test
  void aDamagedSidecarIsDroppedByAColumnButNotByAMisspelling() throws Exception {
    run("CREATE INDEX ON t (id)");
    Path first = lake.resolve("t").resolve(dataFiles("t").get(0));
    Path sidecar = Files.writeString(first.resolveSibling("_" + first.getFileName() + ".idx"), "x");
    assertRefused("DROP INDEX ON t (idd)").hasMessageContaining("Did you mean 'id'?");
    assertThat(rows("DROP INDEX ON t (s.f)")).containsExactly("1|1");
    assertThat(sidecar).doesNotExist();
  }

  @Test
  void aDataFileThatCannotBeReadCostsOnlyItsOwnCoverage() throws Exception {
    reconnect(lake + ";write=true;schema_files=2");
    for (String end : List.of("PARE", "none")) {
      run(
          "COPY (SELECT range AS id, range % 3 AS k FROM range(9)) TO '"
              + end
              + "' (PARTITION_BY (k), INDEX (id))");
      Path middle = lake.resolve(end).resolve(dataFiles(end).get(1));
      Files.writeString(middle, "PAR1 an encrypted or unfinished file " + end);
      assertThat(rows(COVERAGE)).containsExactly("id|2|1|0");
      assertThat(rows("DROP INDEX ON \"" + end + "\" (id)")).containsExactly("3|0");
    }
  }

  @Test
  void refusalsSayWhy() throws SQLException {
    run("CREATE VIEW v AS FROM t");
    assertRefused("CREATE INDEX ON t (idd)").hasMessageContaining("Did you mean 'id'?");
    assertRefused("CREATE INDEX ON t (s)").hasMessageContaining("scalar column");
    assertRefused("CREATE INDEX ON t (k)").hasMessageContaining("partition key");
    assertRefused("CREATE INDEX ON t (id + 1)").hasMessageContaining("expression");
    assertRefused("CREATE INDEX ON t FOR TODAY (id)").hasMessageContaining("on a period");
    assertRefused("CREATE INDEX ON v (id)").hasMessageContaining("is a view");
    assertRefused("DROP INDEX ON t (id)").hasMessageContaining("has no index on 'id'");
    assertRefused("DROP INDEX i").hasMessageContaining("keeps no name");
    connection.setReadOnly(true);
    assertRefused("CREATE INDEX ON t (id)").hasMessageContaining("CREATE INDEX changes files");
  }
}
