package dev.inlay.benchmarks.suite;

import static dev.inlay.benchmarks.race.Entrant.querying;
import static dev.inlay.benchmarks.suite.Report.count;
import static dev.inlay.benchmarks.suite.Report.figure;
import static dev.inlay.benchmarks.suite.Report.ratio;
import static java.util.stream.Collectors.toSet;

import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.race.Answer;
import dev.inlay.benchmarks.race.Entrant;
import dev.inlay.benchmarks.race.TimedQuery;
import dev.inlay.benchmarks.remote.SlowServer;
import dev.inlay.benchmarks.remote.Traffic;
import dev.inlay.benchmarks.remote.Upload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * Lookups behind a latency, where round trips are the cost, and scans through an S3 server against
 * the same from disk. A lookup's note {@code after} is a statement that has run on its connection,
 * in a bucket that is otherwise unknown.
 */
final class RemoteSuite {
  private static final String TABLE = "deliveries";
  static final Duration LATENCY = Duration.ofMillis(100);

  private RemoteSuite() {}

  static void run(Bench bench) throws IOException, SQLException {
    Path lake = bench.data().lake();
    try (Connection disk = Bench.inlay(Bench.CORES, lake);
        Connection duckDb = DuckDb.over(Bench.CORES, lake)) {
      try (SlowServer server = slowServer(bench)) {
        lookups(bench, server, TimedQuery.load("remote"), disk, duckDb);
      }
      URI endpoint = bench.s3Endpoint();
      if (endpoint == null) {
        bench.report().paragraph("Scans through S3 need `--s3-endpoint`.");
      } else {
        scans(bench, endpoint, disk, duckDb);
      }
    }
  }

  static SlowServer slowServer(Bench bench) throws IOException, SQLException {
    return new SlowServer(bench.data().lake(), TABLE, LATENCY);
  }

  static void lookups(
      Bench bench, SlowServer server, List<TimedQuery> queries, Connection disk, Connection duckDb)
      throws IOException, SQLException {
    Report report = bench.report();

    report.paragraph(
        "`%s` has %s MB, behind %s ms of latency."
            .formatted(server.table(), figure(server.tableBytes() / 1e6), LATENCY.toMillis()));
    report.table(
        "Query", "Rounds of listing", "Rounds of reading", "Requests", "Files", "Bytes", "ms");
    for (TimedQuery query : bench.chosen(queries)) {
      List<Traffic> laps = new ArrayList<>();
      Entrant remote = onNewBucket(server, query, laps);
      double[] millis =
          bench
              .race()
              .run(query.name(), query.constants(duckDb), remote, querying(disk, query.sql()));
      report.row(
          query.name(),
          count(median(laps, lap -> lap.listings().rounds())),
          count(median(laps, lap -> lap.reads().rounds())),
          count(median(laps, Traffic::count)),
          count(median(laps, Traffic::files)),
          figure(100.0 * median(laps, lap -> lap.reads().bytes()) / server.tableBytes()) + "%",
          figure(millis[0]));
    }
  }

  /** Connecting is neither timed nor counted. */
  private static Entrant onNewBucket(SlowServer server, TimedQuery query, List<Traffic> laps) {
    return constant -> {
      Connection connection = DriverManager.getConnection(server.newUrl());
      if (query.notes().containsKey("after")) {
        Answer.fetch(connection, query.note("after"));
      }
      server.takeTraffic();
      Entrant.Lap lap = querying(connection, query.sql()).prepare(constant);
      return () -> {
        try (connection) {
          return lap.run();
        } finally {
          laps.add(server.takeTraffic());
        }
      };
    };
  }

  private static void scans(Bench bench, URI endpoint, Connection disk, Connection duckDb)
      throws IOException, SQLException {
    List<TimedQuery> queries = bench.chosen(TimedQuery.load("scans"));
    Set<String> tables =
        queries.stream().map(query -> query.note("reads").split("[ /]", 2)[0]).collect(toSet());
    if (tables.isEmpty()) {
      return;
    }
    try (Upload upload = new Upload(endpoint);
        Connection s3 = DriverManager.getConnection(upload.copy(bench.data().lake(), tables))) {
      bench.report().table("Query", "Through S3, ms", "From disk, ms", "Ratio");
      List<Double> ratios = new ArrayList<>();
      for (TimedQuery query : queries) {
        Entrant[] entrants = {querying(s3, query.sql()), querying(disk, query.sql())};
        double[] millis = bench.race().run(query.name(), query.constants(duckDb), entrants);
        double ratio = millis[0] / millis[1];
        bench.report().row(query.name(), figure(millis[0]), figure(millis[1]), ratio(ratio));
        ratios.add(ratio);
      }
      bench.report().means(List.of(ratios));
    }
  }

  private static long median(List<Traffic> laps, ToLongFunction<Traffic> figure) {
    return laps.stream().mapToLong(figure).sorted().toArray()[laps.size() / 2];
  }
}
