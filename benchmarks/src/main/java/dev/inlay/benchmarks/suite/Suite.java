package dev.inlay.benchmarks.suite;

import java.io.IOException;
import java.sql.SQLException;

/** The suites, in the order in which they are published. */
public enum Suite {
  LOOKUPS("Lookups"),
  SCANS("Scans"),
  TPCH("TPC-H"),
  LAYOUT("Layout"),
  OPTIMIZE("OPTIMIZE"),
  SCALING("Scaling"),
  REMOTE("Remote storage"),
  INDEXES("Sidecar indexes"),
  TEXT("CSV and JSONL"),
  FAIRNESS("Fairness"),
  SOAK("Soak"),
  LIMITS("Large inputs"),
  STARTUP("Start-up"),
  KERNELS("Kernels");

  private final String title;

  Suite(String title) {
    this.title = title;
  }

  public void run(Bench bench) throws IOException, SQLException {
    bench.report().paragraph("## " + title);
    switch (this) {
      case LOOKUPS -> QuerySuites.lookups(bench);
      case SCANS -> QuerySuites.scans(bench);
      case TPCH -> QuerySuites.tpch(bench);
      case LAYOUT -> LayoutSuite.run(bench);
      case OPTIMIZE -> OptimizeSuite.run(bench);
      case SCALING -> ScalingSuite.run(bench);
      case REMOTE -> RemoteSuite.run(bench);
      case INDEXES -> IndexSuite.run(bench);
      case TEXT -> TextSuite.run(bench);
      case FAIRNESS -> FairnessSuite.run(bench);
      case SOAK -> SoakSuite.run(bench);
      case LIMITS -> LimitsSuite.run(bench);
      case STARTUP -> StartupSuite.run(bench);
      case KERNELS -> KernelSuite.run(bench);
    }
  }
}
