package dev.inlay.benchmarks.suite;

import static dev.inlay.benchmarks.race.Entrant.querying;
import static dev.inlay.benchmarks.suite.Report.figure;
import static dev.inlay.benchmarks.suite.Report.ratio;

import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.data.Tpch;
import dev.inlay.benchmarks.race.Entrant;
import dev.inlay.benchmarks.race.Floor;
import dev.inlay.benchmarks.race.TimedQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Inlay against DuckDB on a list of queries, with every core. */
final class QuerySuites {
  private QuerySuites() {}

  static void lookups(Bench bench) throws IOException, SQLException {
    race(bench, bench.data().lake(), "orders", TimedQuery.load("lookups"), false);
  }

  static void scans(Bench bench) throws IOException, SQLException {
    race(bench, bench.data().lake(), "orders", TimedQuery.load("scans"), true);
  }

  static void tpch(Bench bench) throws IOException, SQLException {
    List<TimedQuery> queries = new ArrayList<>();
    for (int number = 1; number <= Tpch.QUERIES; number++) {
      queries.add(new TimedQuery(Map.of("name", "Q" + number), Tpch.query(number)));
    }
    race(bench, bench.data().tpch(), "lineitem", queries, false);
  }

  private static void race(
      Bench bench, Path lake, String largestTable, List<TimedQuery> queries, boolean withFloor)
      throws IOException, SQLException {
    Report report = bench.report();
    try (Connection inlay = Bench.inlay(Bench.CORES, lake);
        Connection duckDb = DuckDb.over(Bench.CORES, lake)) {
      report.paragraph(
          "`"
              + largestTable
              + "` has "
              + Report.count(Bench.rows(duckDb, largestTable))
              + " rows.");
      race(bench, lake, inlay, duckDb, queries, withFloor);
    }
  }

  static void race(
      Bench bench,
      Path lake,
      Connection inlay,
      Connection duckDb,
      List<TimedQuery> queries,
      boolean withFloor)
      throws IOException, SQLException {
    Report report = bench.report();
    if (withFloor) {
      report.table("Query", "Inlay, ms", "DuckDB, ms", "Floor, ms", "Ratio");
    } else {
      report.table("Query", "Inlay, ms", "DuckDB, ms", "Ratio");
    }
    List<Double> ratios = new ArrayList<>();
    for (TimedQuery query : bench.chosen(queries)) {
      List<Entrant> entrants =
          new ArrayList<>(List.of(querying(inlay, query.sql()), querying(duckDb, query.sql())));
      if (withFloor) {
        entrants.add(new Floor(lake, query, Bench.CORES));
      }
      double[] millis =
          bench.race().run(query.name(), query.constants(duckDb), entrants.toArray(Entrant[]::new));
      List<String> cells = new ArrayList<>(List.of(query.name()));
      Arrays.stream(millis).forEach(median -> cells.add(figure(median)));
      cells.add(ratio(millis[0] / millis[1]));
      report.row(cells.toArray(String[]::new));
      ratios.add(millis[0] / millis[1]);
    }
    report.means(List.of(ratios));
  }
}
