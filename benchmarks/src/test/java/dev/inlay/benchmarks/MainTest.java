package dev.inlay.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.data.Folders;
import dev.inlay.benchmarks.race.TimedQuery;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MainTest {
  @TempDir Path data;

  private final StringWriter out = new StringWriter();
  private final StringWriter errors = new StringWriter();

  @Test
  void writesTheDataAndPrintsARowForEachQuery() throws IOException {
    assertThat(run("lookups", "scans", "layout", "remote")).as(errors::toString).isZero();
    assertThat(out.toString()).contains("against DuckDB", "`orders` has 10,000 rows", "Floor, ms");
    for (String suite : List.of("lookups", "scans", "layout", "remote")) {
      assertThat(TimedQuery.load(suite))
          .isNotEmpty()
          .allSatisfy(
              query ->
                  assertThat(out.toString()).containsPattern("\\| " + query.name() + " \\| \\d"));
    }
  }

  @Test
  void racesIndexesAndLeavesNoSidecarBesideTheData() throws IOException {
    assertThat(run("indexes", "--only", "hash that is there|Text, 1%|A list"))
        .as(errors::toString)
        .isZero();
    assertThat(out.toString())
        .contains("| A hash that is there | ", "| Text, 1% | ", "| A list of 300 integers | ");
    assertThat(Folders.files(data)).isEqualTo(Folders.parquetFiles(data));
  }

  @Test
  void timesALookupOfEachDriverBesideScans() {
    assertThat(run("fairness", "--only", "by its id")).as(errors::toString).isZero();
    assertThat(out.toString()).contains("by its id | Inlay | ", "by its id | DuckDB | ");
  }

  @Test
  void failsWhenAnswersDiffer() throws IOException, SQLException {
    Path orders = Files.createDirectories(data.resolve("lake/orders"));
    // Only DuckDB reads a file whose name starts with an underscore.
    for (String name : List.of("part-0.parquet", "_part-1.parquet")) {
      DuckDb.run("COPY (SELECT 1 AS ordered_at) TO " + DuckDb.literal(orders.resolve(name)));
    }
    assertThat(run("lookups", "--only", "minimum")).isEqualTo(1);
    assertThat(errors.toString()).contains("maximum\" differ: [1, 1, 1] against [1, 1, 2]");
  }

  private int run(String... arguments) {
    Stream<String> tiny =
        Stream.of("--scale", "0.001", "--seconds", "0", "--data", data.toString());
    return Main.command()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(errors))
        .execute(Stream.concat(Stream.of(arguments), tiny).toArray(String[]::new));
  }
}
