package dev.inlay.storagetests.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.storagetests.BackEnd;
import dev.inlay.storagetests.OnDisk;
import dev.inlay.storagetests.Recovery;
import dev.inlay.storagetests.SampleLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An OPTIMIZE of 500 files, in a JVM that is killed outright. */
@Tag("slow")
class KillTest {
  private static final int FILES = 500;

  /** A kill comes when a name with this start shows in the table, and at most this much later. */
  private record Moment(String name, int maxMillis) {}

  private static final List<Moment> MOMENTS =
      List.of(
          new Moment("_inlay_commit_1", 0),
          new Moment("_inlay_staged_1", 100),
          new Moment("_inlay_retired_1", 20),
          new Moment("__inlay_commit_1", 0),
          new Moment("_inlay_commit_1", 100),
          new Moment("_inlay_lease_1", 1000),
          new Moment("__inlay_lease_1", 0));

  @TempDir Path root;

  /** The writer. It stays until it is killed, or its parent has gone. */
  public static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) throws IOException, SQLException {
      execute(arguments[0], "OPTIMIZE t");
      System.in.read();
    }
  }

  @Test
  void eachRowIsThereOnceAndTheNextWriterGoesAheadAtOnce() throws Exception {
    Files.write(root.resolve("people.parquet"), SampleLake.people());
    execute(root.toString(), "COPY (FROM people WHERE id < " + FILES + ") TO 'seed' (FILE_SIZE 1)");
    List<Path> seeds = entries(root.resolve("seed"), "part-");
    assertThat(seeds).hasSize(FILES);

    for (int round = 0; round < 2 * BackEnd.EFFORT; round++) {
      Path table = Files.createDirectories(root.resolve("round" + round + "/t"));
      for (int i = 0; i < FILES; i++) {
        Files.copy(seeds.get(i), table.resolve(i + ".parquet"));
      }
      killAt(MOMENTS.get(round % MOMENTS.size()), table, new Random(round));
      Recovery.check(new OnDisk(root), "round" + round, FILES);
    }
  }

  private void killAt(Moment moment, Path table, Random random) throws Exception {
    Path log = root.resolve("writer.log");
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                table.getParent().toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      // The names that soon go again can be missed, and the last to come stays.
      while (entries(table, moment.name(), "_inlay_retired_1").isEmpty()) {
        assertThat(writer.isAlive()).as(Files.readString(log)).isTrue();
        LockSupport.parkNanos(500_000);
      }
      Thread.sleep(random.nextInt(moment.maxMillis() + 1));
    } finally {
      writer.destroyForcibly().waitFor();
    }
  }

  private static List<Path> entries(Path folder, String... starts) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> Stream.of(starts).anyMatch(entry.getFileName().toString()::startsWith))
          .toList();
    }
  }

  private static void execute(String location, String sql) throws SQLException {
    try (Connection lake = DriverManager.getConnection("jdbc:inlay:" + location + ";write=true");
        Statement statement = lake.createStatement()) {
      statement.execute(sql);
    }
  }
}
