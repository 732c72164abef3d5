package dev.inlay.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.race.Answer;
import dev.inlay.benchmarks.race.Race;
import dev.inlay.benchmarks.race.TimedQuery;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a suite works with.
 *
 * @param driverJar Inlay's driver, for fresh JVMs
 * @param consoleJar the {@code inlay} command, for a server
 * @param s3Endpoint a server to copy the lake to, if there is one
 * @param only chooses queries by name, or is null for the usual ones
 * @param soak how long each soak lasts
 */
public record Bench(
    Datasets data,
    Path driverJar,
    Path consoleJar,
    @Nullable URI s3Endpoint,
    @Nullable Pattern only,
    double seconds,
    Duration soak,
    Report report) {
  static final int CORES = Runtime.getRuntime().availableProcessors();

  static String url(Path lake) {
    return "jdbc:inlay:" + lake;
  }

  static Connection inlay(int threads, Path lake) throws SQLException {
    return DriverManager.getConnection(url(lake) + ";threads=" + threads);
  }

  static long rows(Connection connection, String table) throws SQLException {
    Object count = Answer.fetch(connection, "SELECT count(*) FROM " + table).rows().get(0).get(0);
    return ((Number) requireNonNull(count)).longValue();
  }

  boolean wants(String name) {
    return only == null || only.matcher(name).find();
  }

  List<TimedQuery> chosen(List<TimedQuery> queries) {
    return queries.stream().filter(query -> wants(query.name())).toList();
  }

  /** For two drivers, with or without the floor. */
  Race race() {
    return new Race(seconds, 4);
  }

  /** For the suites that time each query in several settings. */
  Race shortRace() {
    return new Race(seconds / 2, 3);
  }

  FreshJvm freshJvm(Class<?> probe, Path jar, String... flags) throws IOException {
    return new FreshJvm(probe, jar, data.temporaryFolder(), flags);
  }
}
