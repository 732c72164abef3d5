package dev.inlay.connector.spark.task;

import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** Inlay's counters as Spark's metrics. Those of the driver have names of their own. */
public final class Metrics {
  private static final Set<Counter> OF_TASKS =
      EnumSet.range(Counter.FILES_READ, Counter.INDEX_SKIPPED);
  private static final Set<Counter> OF_DRIVER =
      EnumSet.of(
          Counter.FOLDERS_LISTED,
          Counter.REQUESTS,
          Counter.BYTES_READ,
          Counter.ROW_GROUPS_SKIPPED_BY_STATS);

  private Metrics() {}

  private record Value(String name, long value) implements CustomTaskMetric {}

  /** A metric that adds up its values. */
  public static final class Sum extends CustomSumMetric {
    private final String name;

    /** Spark's UI makes one by reflection, only to add. */
    public Sum() {
      this("");
    }

    private Sum(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public String description() {
      return name.replace('_', ' ');
    }
  }

  public static CustomMetric[] supported() {
    return Stream.of(ofTask(new Counters()), ofDriver(new Counters(), 0, 0))
        .flatMap(Stream::of)
        .map(metric -> new Sum(metric.name()))
        .toArray(CustomMetric[]::new);
  }

  public static CustomTaskMetric[] ofDriver(Counters counters, long files, long tasks) {
    return Stream.concat(
            values("driver_", OF_DRIVER, counters),
            Stream.of(
                new Value("driver_files_planned", files), new Value("driver_tasks_planned", tasks)))
        .toArray(CustomTaskMetric[]::new);
  }

  static CustomTaskMetric[] ofTask(Counters counters) {
    return values("", OF_TASKS, counters).toArray(CustomTaskMetric[]::new);
  }

  /** Spark has no warnings for a query, so they go to the process's standard error. */
  public static void logWarnings(QueryContext context) {
    for (String warning : context.warnings().messages()) {
      System.getLogger("dev.inlay").log(System.Logger.Level.WARNING, Remedies.forSpark(warning));
    }
  }

  private static Stream<Value> values(String prefix, Set<Counter> shown, Counters counters) {
    return shown.stream()
        .map(counter -> new Value(prefix + counter.columnName(), counters.get(counter)));
  }
}
