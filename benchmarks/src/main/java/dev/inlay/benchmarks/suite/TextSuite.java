package dev.inlay.benchmarks.suite;

import static dev.inlay.benchmarks.race.Entrant.querying;
import static dev.inlay.benchmarks.suite.Report.figure;

import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.data.Folders;
import dev.inlay.benchmarks.probe.FirstRow;
import dev.inlay.benchmarks.race.Answer;
import dev.inlay.benchmarks.race.TimedQuery;
import dev.inlay.benchmarks.remote.SlowServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Scans and lookups in CSV and JSONL as they are, and a copy of them to Parquet in a small heap.
 */
final class TextSuite {
  private static final String USERS = "deliveries (user_id)";
  private static final String BAKING = "COPY to Parquet, sorted, with -Xmx512m";
  private static final String CHECKSUM =
      "SELECT count(*), sum(hash(dt, delivery_id, user_id, sent_at, trace_id)) FROM ";

  private TextSuite() {}

  static void run(Bench bench) throws IOException, SQLException {
    Path text = bench.data().text();
    try (Connection disk = Bench.inlay(Bench.CORES, text);
        Connection duckDb = DuckDb.over(Bench.CORES, bench.data().lake())) {
      scans(bench, text, disk, duckDb);
      List<TimedQuery> indexed = bench.chosen(TimedQuery.load("text_indexed"));
      if (!indexed.isEmpty()) {
        Path sidecars = bench.data().temporaryFolder();
        try (Connection local = IndexSuite.indexed(Bench.url(text), sidecars);
            SlowServer server = new SlowServer(text, "deliveries", RemoteSuite.LATENCY)) {
          IndexSuite.build(bench, local, text, sidecars, USERS);
          IndexSuite.createOn(server, USERS, bench.data().temporaryFolder());
          RemoteSuite.lookups(bench, server, indexed, disk, duckDb);
        }
      }
      List<TimedQuery> sorted = bench.chosen(TimedQuery.load("text_sorted"));
      if (!sorted.isEmpty()) {
        try (SlowServer server = new SlowServer(text, "deliveries_sorted", RemoteSuite.LATENCY)) {
          RemoteSuite.lookups(bench, server, sorted, disk, duckDb);
        }
      }
      if (bench.wants(BAKING)) {
        bake(bench, text, duckDb);
      }
    }
  }

  private static void scans(Bench bench, Path text, Connection inlay, Connection duckDb)
      throws IOException, SQLException {
    List<TimedQuery> queries = bench.chosen(TimedQuery.load("text"));
    if (queries.isEmpty()) {
      return;
    }
    Report report = bench.report();
    report.table(
        "Query", "Inlay, ms", "DuckDB, ms", "Ratio", "Inlay on Parquet, ms", "Times faster");
    try (Connection rival = duckDbOver(text);
        Connection parquet = Bench.inlay(Bench.CORES, bench.data().lake())) {
      for (TimedQuery query : queries) {
        String sql = query.sql();
        double[] millis =
            bench
                .race()
                .run(
                    query.name(),
                    query.constants(duckDb),
                    querying(inlay, sql),
                    querying(rival, sql),
                    querying(parquet, sql));
        report.row(
            query.name(),
            figure(millis[0]),
            figure(millis[1]),
            Report.ratio(millis[0] / millis[1]),
            figure(millis[2]),
            figure(millis[0] / millis[2]));
      }
    }
  }

  private static Connection duckDbOver(Path text) throws IOException, SQLException {
    Connection connection = DuckDb.over(Bench.CORES);
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE VIEW orders AS FROM read_csv(%s); CREATE VIEW deliveries AS FROM read_json(%s)"
              .formatted(
                  DuckDb.literal(text + "/orders/**/*.csv"),
                  DuckDb.literal(text + "/deliveries/**/*.jsonl")));
    }
    return connection;
  }

  private static void bake(Bench bench, Path text, Connection duckDb)
      throws IOException, SQLException {
    Path lake = bench.data().temporaryFolder();
    Path baked = lake.resolve("deliveries");
    FreshJvm jvm = bench.freshJvm(FirstRow.class, bench.driverJar(), "-Xmx512m");
    long start = System.nanoTime();
    jvm.run(
        Bench.url(lake) + ";write=true;external_paths=true",
        "COPY (SELECT * FROM %s ORDER BY user_id) TO 'deliveries' (FORMAT parquet, PARTITION_BY (dt))"
            .formatted(DuckDb.literal(text.resolve("deliveries"))));
    double seconds = (System.nanoTime() - start) / 1e9;
    List<?> before = Answer.fetch(duckDb, CHECKSUM + "deliveries").rows();
    List<?> after = Answer.fetch(duckDb, CHECKSUM + DuckDb.source(baked)).rows();
    if (!before.equals(after)) {
      throw new SQLException("COPY changed " + before + " to " + after);
    }
    bench.report().table("`deliveries`, in a fresh JVM", "JSONL, MB", "Parquet, MB", "Seconds");
    bench
        .report()
        .row(
            BAKING,
            figure(Folders.bytes(text.resolve("deliveries")) / 1e6),
            figure(Folders.bytes(baked) / 1e6),
            figure(seconds));
  }
}
