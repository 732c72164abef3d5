package dev.inlay.planner.join;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.planner.join.Profile.Spread;
import java.util.ArrayList;
import java.util.List;

/** Estimates a scan from its table's size and bounds, taking values to be spread evenly. */
record ScanProfile(TableEstimate table, ScanRequest request) {
  /** The share of rows that have one given value, in a column whose bounds say nothing. */
  private static final double POINT_SHARE = 0.05;

  static Profile of(Plan.Scan scan) {
    return new ScanProfile(scan.source().estimate(), scan.request()).profile();
  }

  private Profile profile() {
    double rows = Math.max((double) table.rows(), 1);
    List<Spread> columns = new ArrayList<>();
    for (int output : request.outputs()) {
      columns.add(new Spread(Math.min(rows, span(bounds(output))), rows));
    }
    double share =
        share(request.condition()) * Math.pow(Profile.UNKNOWN_SHARE, request.residuals().size());
    return new Profile(rows * share, columns);
  }

  private double share(Condition condition) {
    if (condition instanceof Condition.AllOf all) {
      return all.parts().stream().mapToDouble(this::share).reduce(1, (a, b) -> a * b);
    }
    if (condition instanceof Condition.AnyOf any) {
      return Math.min(1, any.parts().stream().mapToDouble(this::share).sum());
    }
    Condition.Within within = (Condition.Within) condition;
    double share = within.values().hasNull() ? POINT_SHARE : 0;
    for (Range range : within.values().ranges()) {
      share += share(range, bounds(within.column()));
    }
    return Math.min(1, share);
  }

  private double share(Range wanted, Range bounds) {
    if (wanted.equals(Range.ALL)) {
      return 1;
    }
    if (!(bounds.low() instanceof Long lowest && bounds.high() instanceof Long highest)) {
      return wanted.isPoint() ? POINT_SHARE : 2 * Profile.UNKNOWN_SHARE;
    }
    // The bounds may be a sample's, so a value beyond them is not taken to be absent.
    double oneValue = 1 / Math.min(span(bounds), Math.max((double) table.rows(), 1));
    double low = wanted.low() instanceof Long from ? Math.max(from, lowest) : lowest;
    double high = wanted.high() instanceof Long to ? Math.min(to, highest) : highest;
    return Math.max(oneValue, (high - low) / span(bounds));
  }

  private Range bounds(int column) {
    List<Integer> path = request.columns().get(column).path();
    return path.size() == 1 ? table.boundsOf(path.get(0)) : Range.ALL;
  }

  private static double span(Range bounds) {
    return bounds.low() instanceof Long low && bounds.high() instanceof Long high
        ? high.doubleValue() - low.doubleValue() + 1
        : Double.POSITIVE_INFINITY;
  }
}
