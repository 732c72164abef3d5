package dev.inlay.connector.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.lake.testkit.Queries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@EnabledIfEnvironmentVariable(named = "INLAY_PYICEBERG", matches = ".+")
class PyicebergTest {
  @TempDir Path lake;

  @Test
  void everyVersionHasTheRowsThatPyicebergReads() throws Exception {
    Process python =
        new ProcessBuilder(
                System.getenv("INLAY_PYICEBERG"),
                "src/test/python/write_versions.py",
                lake.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor()).as(output).isZero();

    List<String> checks = Files.readAllLines(lake.resolve("checks.txt"));
    assertThat(checks).hasSizeGreaterThan(30);
    try (Queries sql = new Queries(lake)) {
      for (int i = 0; i < checks.size(); i++) {
        String ours = "SELECT * FROM " + checks.get(i);
        String theirs = "SELECT * FROM 'expected/" + i + ".parquet'";
        assertThat(sql.rows(ours)).as(ours).containsExactlyInAnyOrderElementsOf(sql.rows(theirs));
        assertThat(sql.columns(ours)).as(ours).isEqualTo(sql.columns(theirs));
      }
    }
  }
}
