package dev.inlay.benchmarks.suite;

import static dev.inlay.benchmarks.suite.Report.figure;

import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.race.Answer;
import dev.inlay.benchmarks.race.Latency;
import dev.inlay.benchmarks.race.Load;
import dev.inlay.benchmarks.race.TimedQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How long lookups take while two other connections scan without pause. */
final class FairnessSuite {
  private static final Set<String> USUAL_LOOKUPS =
      Set.of("A hash that is there, unsorted", "One user over 30 days", "One order by its id");
  private static final Set<String> SCANS =
      Set.of("Group by two text columns", "Top customers by revenue");
  private static final double TIMES_IDLE_MEDIAN = 10;
  private static final double LEAST_TARGET_MILLIS = 50;

  private record Contender(
      String name, Connection lookups, Connection oneScan, Connection otherScan) {}

  private FairnessSuite() {}

  static void run(Bench bench) throws IOException, SQLException {
    Path lake = bench.data().lake();
    try (Connection inlay = Bench.inlay(Bench.CORES, lake);
        Connection inlay2 = Bench.inlay(Bench.CORES, lake);
        Connection inlay3 = Bench.inlay(Bench.CORES, lake);
        Connection duckDb = DuckDb.over(Bench.CORES, lake);
        Connection duckDb2 = DuckDb.beside(duckDb);
        Connection duckDb3 = DuckDb.beside(duckDb)) {
      List<String> scans = new ArrayList<>();
      for (TimedQuery scan : TimedQuery.load("scans")) {
        if (SCANS.contains(scan.name())) {
          scans.add(scan.sql().replace("$1", scan.constants(duckDb).get(0)));
        }
      }
      bench
          .report()
          .table(
              "Lookup",
              "Driver",
              "Idle median, ms",
              "Busy median, ms",
              "Busy 99th percentile, ms",
              "Target, ms",
              "Met",
              "Lookups",
              "Scans");
      for (TimedQuery lookup : bench.chosen(TimedQuery.load("lookups"))) {
        if (bench.only() != null || USUAL_LOOKUPS.contains(lookup.name())) {
          Latency latency = new Latency(lookup, lookup.constants(duckDb));
          measure(
              bench, lookup.name(), latency, new Contender("Inlay", inlay, inlay2, inlay3), scans);
          measure(
              bench,
              lookup.name(),
              latency,
              new Contender("DuckDB", duckDb, duckDb2, duckDb3),
              scans);
        }
      }
    }
  }

  private static void measure(
      Bench bench, String name, Latency latency, Contender driver, List<String> scans)
      throws IOException, SQLException {
    Answer.fetch(driver.oneScan(), scans.get(0));
    Answer.fetch(driver.otherScan(), scans.get(1));
    latency.measure(driver.lookups(), bench.seconds() / 2);
    double idle = latency.measure(driver.lookups(), bench.seconds() / 4).quantile(0.5);
    double target = Math.max(LEAST_TARGET_MILLIS, TIMES_IDLE_MEDIAN * idle);
    try (Load one = new Load(driver.oneScan(), scans.get(0));
        Load other = new Load(driver.otherScan(), scans.get(1))) {
      // The scans' code is still being compiled at first.
      latency.measure(driver.lookups(), bench.seconds() / 4);
      Latency.Times busy = latency.measure(driver.lookups(), 2 * bench.seconds());
      bench
          .report()
          .row(
              name,
              driver.name(),
              figure(idle),
              figure(busy.quantile(0.5)),
              figure(busy.quantile(0.99)),
              figure(target),
              busy.quantile(0.99) <= target ? "yes" : "no",
              Report.count(busy.millis().length),
              one.answers() + " and " + other.answers());
    }
  }
}
