package dev.inlay.benchmarks.suite;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.race.Answer;
import dev.inlay.benchmarks.race.Entrant;
import dev.inlay.benchmarks.race.TimedQuery;
import dev.inlay.benchmarks.remote.Upload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times queries with an index, forced and behind the default gate, against the scan without it. */
final class Crossover {
  private static final String[] INDEXES = {
    "parcels (barcode)",
    "parcels (serial)",
    "parcels (id)",
    "parcels (depot)",
    "parcels_small (serial)"
  };
  private static final List<String> PERCENTAGES =
      List.of("0.0001", "0.001", "0.01", "0.1", "1", "3", "10");
  private static final String QUERY = "SELECT count(*), sum(grams) FROM parcels WHERE $1";
  private static final int RANGES = 50;
  private static final int LIST_LENGTH = 300;

  private final Bench bench;
  private final Connection scan;
  private final Connection forced;
  private final Connection gated;

  /** A column whose values are spread evenly, and the literal that lies a share of the way up. */
  private record Key(String title, String column, DoubleFunction<String> literal) {
    static final List<Key> ALL =
        List.of(
            new Key("Text", "barcode", at -> "'%012x'".formatted((long) (at * 0x1p48))),
            new Key("Integer", "serial", at -> Long.toString((long) (at * Datasets.SERIALS))));

    List<String> ranges(double share) {
      return new Random(1)
          .doubles(RANGES, 0, 1 - share)
          .mapToObj(
              from ->
                  "%s >= %s AND %1$s < %s"
                      .formatted(column, literal.apply(from), literal.apply(from + share)))
          .toList();
    }
  }

  private Crossover(Bench bench, Connection scan, Connection forced, Connection gated) {
    this.bench = bench;
    this.scan = scan;
    this.forced = forced;
    this.gated = gated;
  }

  static void run(Bench bench) throws IOException, SQLException {
    Path lake = bench.data().parcels();
    Path sidecars = bench.data().temporaryFolder();
    String url = Bench.url(lake);
    try (Connection scan = DriverManager.getConnection(url);
        Connection forced = forced(url, sidecars);
        Connection gated = IndexSuite.indexed(url, sidecars);
        Connection duckDb = DuckDb.over(Bench.CORES, lake)) {
      IndexSuite.build(bench, gated, lake, sidecars, INDEXES);
      Crossover onDisk = new Crossover(bench, scan, forced, gated);
      onDisk.shares("On disk");
      onDisk.awkwardQueries(duckDb);
    }
    URI endpoint = bench.s3Endpoint();
    if (endpoint == null) {
      bench.report().paragraph("The crossover on S3 needs `--s3-endpoint`.");
    } else {
      onS3(bench, lake, endpoint);
    }
  }

  private static void onS3(Bench bench, Path lake, URI endpoint) throws IOException, SQLException {
    try (Upload upload = new Upload(endpoint)) {
      String url = upload.copy(lake, List.of("parcels.parquet"));
      String sidecars = upload.location() + "_sidecars";
      try (Connection scan = DriverManager.getConnection(url);
          Connection forced = forced(url, sidecars);
          Connection gated = IndexSuite.indexed(url, sidecars)) {
        for (Key key : Key.ALL) {
          IndexSuite.create(gated, "parcels (" + key.column() + ")");
        }
        new Crossover(bench, scan, forced, gated).shares("On S3");
      }
    }
  }

  private static Connection forced(String url, Object sidecars) throws SQLException {
    return IndexSuite.indexed(url + ";index_max_selectivity=1", sidecars);
  }

  private void shares(String title) throws IOException, SQLException {
    table(title);
    for (Key key : Key.ALL) {
      for (String percentage : PERCENTAGES) {
        String name = key.title() + ", " + percentage + "%";
        if (bench.wants(name)) {
          row(name, QUERY, key.ranges(Double.parseDouble(percentage) / 100));
        }
      }
    }
  }

  /** Those where an index has little to give. */
  private void awkwardQueries(Connection duckDb) throws IOException, SQLException {
    String list =
        Answer.fetch(duckDb, "SELECT serial FROM parcels ORDER BY hash(id) LIMIT " + LIST_LENGTH)
            .rows()
            .stream()
            .map(row -> String.valueOf(row.get(0)))
            .collect(Collectors.joining(", "));
    table("Query");
    for (TimedQuery query : bench.chosen(TimedQuery.load("indexes_awkward"))) {
      row(query.name(), query.sql().replace("{list}", list), query.constants(duckDb));
    }
  }

  private void table(String title) {
    bench.report().table(title, "Scan, ms", "Forced", "Default gate");
  }

  private void row(String name, String sql, List<String> constants)
      throws IOException, SQLException {
    Entrant[] entrants =
        Stream.of(scan, forced, gated)
            .map(connection -> Entrant.querying(connection, sql))
            .toArray(Entrant[]::new);
    double[] millis = bench.shortRace().run(name, constants, entrants);
    bench
        .report()
        .row(
            name,
            Report.figure(millis[0]),
            Report.ratio(millis[1] / millis[0]),
            Report.ratio(millis[2] / millis[0]));
  }
}
