package dev.inlay.jdbc.damage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damage gives rows or an error that names the file, in a small heap that must never run out.
 * {@code -Dinlay.mutations=50000} tries more seeds.
 */
class MutatedFilesTest {
  private static final int MUTATIONS = Integer.getInteger("inlay.mutations", 2000);

  private static final List<String> COLUMNS =
      List.of(
          """
          CASE WHEN i % 7 > 0 THEN 'word' || i % 5 END AS word, 'text' || i * i AS text,
          i % 3 = 0 AS flag, i / 7 AS share, (i % 100)::TINYINT AS tiny""",
          """
          (i / 4)::DECIMAL(30,2) AS price, DATE '2020-01-01' + i::INT AS born, md5(i::TEXT)::UUID AS code,
          TIME '10:00:00' + to_seconds(i) AS clock, make_timestamp(i * 1000003) AS moment""",
          """
          CASE WHEN i % 5 > 0 THEN range(i % 4) END AS numbers, MAP {'k' || i % 3: [i, NULL]} AS lookup,
          {'a': i % 2, 'b': [{'c': 'x' || i}]} AS nested""");

  @TempDir Path folder;

  @Test
  void givesRowsOrAnErrorThatNamesTheFile() throws Exception {
    Path sound = Files.createDirectory(folder.resolve("sound"));
    writeSamples(sound);
    Path output = folder.resolve("output");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                MutationRun.class.getName(),
                sound.toString(),
                Files.createDirectory(folder.resolve("lake")).toString(),
                "0",
                Integer.toString(MUTATIONS))
            .redirectOutput(output.toFile())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    try {
      assertThat(child.waitFor(1, TimeUnit.HOURS)).isTrue();
    } finally {
      child.destroy();
    }
    assertThat(Files.readAllLines(output))
        .as(Files.readString(folder.resolve("errors")))
        .singleElement()
        .asString()
        .matches("\\d{3,} answered, \\d{3,} refused");
  }

  /** DuckDB brings the codecs and encodings, and Inlay the page indexes and checksums. */
  private static void writeSamples(Path sound) throws SQLException {
    try (Connection duckDb =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Connection inlay = DriverManager.getConnection("jdbc:inlay:" + sound + ";write=true");
        Statement first = duckDb.createStatement();
        Statement second = inlay.createStatement()) {
      List<String> codecs = List.of("snappy", "zstd", "gzip", "lz4_raw", "brotli");
      for (int i = 0; i < 4 * COLUMNS.size(); i++) {
        first.execute(
            "COPY (SELECT i AS id, %s FROM range(100) t(i)) TO '%s' (COMPRESSION %s, PARQUET_VERSION %s)"
                .formatted(
                    COLUMNS.get(i % COLUMNS.size()),
                    sound.resolve("duck" + i + ".parquet"),
                    i < 2 * COLUMNS.size() ? "uncompressed" : codecs.get(i % codecs.size()),
                    i % 2 == 0 ? "V1" : "V2"));
      }
      for (int i = 0; i < COLUMNS.size(); i++) {
        second.execute(
            "COPY (FROM duck%d) TO 'own%d.parquet' (COMPRESSION none, ROW_GROUP_SIZE 40, BLOOM (id))"
                .formatted(i, i));
      }
    }
  }
}
