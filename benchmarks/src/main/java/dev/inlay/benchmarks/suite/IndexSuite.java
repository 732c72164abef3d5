package dev.inlay.benchmarks.suite;

import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.data.Folders;
import dev.inlay.benchmarks.race.TimedQuery;
import dev.inlay.benchmarks.remote.SlowServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;

/** What sidecars cost and what they give. They go to temporary folders, never beside the data. */
final class IndexSuite {
  private static final String TRACES = "deliveries (trace_id)";

  private IndexSuite() {}

  static void run(Bench bench) throws IOException, SQLException {
    Path lake = bench.data().lake();
    Path sidecars = bench.data().temporaryFolder();
    try (Connection inlay = indexed(Bench.url(lake), sidecars);
        Connection duckDb = DuckDb.over(Bench.CORES, lake)) {
      if (!bench.chosen(TimedQuery.load("indexes")).isEmpty()) {
        build(bench, inlay, lake, sidecars, "logs_raw (transaction_hash)", TRACES);
        QuerySuites.race(bench, lake, inlay, duckDb, TimedQuery.load("indexes"), false);
      }
      if (!bench.chosen(TimedQuery.load("indexes_remote")).isEmpty()) {
        behindLatency(bench, inlay, duckDb);
      }
    }
    Crossover.run(bench);
  }

  static Connection indexed(String url, Object sidecars) throws SQLException {
    return DriverManager.getConnection(url + ";write=true;index_dir=" + sidecars);
  }

  /** Each index is as in {@code orders (city)}. */
  static void create(Connection connection, String index) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE INDEX ON " + index);
    }
  }

  /** Creates indexes, and reports the size and the time of each. */
  static void build(Bench bench, Connection inlay, Path lake, Path sidecars, String... indexes)
      throws IOException, SQLException {
    bench.report().table("Index", "Rows", "Table, MB", "Index, MB", "Bytes a row", "Build, s");
    for (String index : indexes) {
      String table = index.substring(0, index.indexOf(' '));
      long before = Folders.bytes(sidecars);
      long start = System.nanoTime();
      create(inlay, index);
      double seconds = (System.nanoTime() - start) / 1e9;
      double bytes = Folders.bytes(sidecars) - before;
      long rows = Bench.rows(inlay, table);
      bench
          .report()
          .row(
              "`" + index + "`",
              Report.count(rows),
              Report.figure(Folders.bytes(Folders.table(lake, table)) / 1e6),
              Report.figure(bytes / 1e6),
              Report.figure(bytes / rows),
              Report.figure(seconds));
    }
  }

  private static void behindLatency(Bench bench, Connection disk, Connection duckDb)
      throws IOException, SQLException {
    try (SlowServer server = RemoteSuite.slowServer(bench)) {
      createOn(server, TRACES, bench.data().temporaryFolder());
      RemoteSuite.lookups(bench, server, TimedQuery.load("indexes_remote"), disk, duckDb);
    }
  }

  /** A sidecar holds its data's version, so these are built from the server, and then put on it. */
  static void createOn(SlowServer server, String index, Path emptyFolder)
      throws IOException, SQLException {
    try (Connection remote = indexed(server.newUrl(), emptyFolder)) {
      create(remote, index);
    }
    try (Stream<Path> buckets = Files.list(emptyFolder.resolve("s3"))) {
      server.add(buckets.findFirst().orElseThrow());
    }
  }
}
