package dev.inlay.connector.spark;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import scala.jdk.javaapi.CollectionConverters;

/** Reads what a DataFrame gave and did. It uses only Spark, so that a cluster's driver can too. */
final class Frames {
  private Frames() {}

  /** As {@link Driver#run} gives them. */
  static List<String> rows(Dataset<Row> frame) {
    return frame.collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  /** The first scan of its plan, which must not be adaptive. */
  static BatchScanExec scan(Dataset<Row> frame) {
    return (BatchScanExec) frame.queryExecution().executedPlan().collectLeaves().head();
  }

  /** Those of the first scan, once the frame has been collected. */
  static Map<String, Long> metrics(Dataset<Row> frame) {
    Map<String, Long> values = new TreeMap<>();
    CollectionConverters.asJava(scan(frame).metrics())
        .forEach((name, metric) -> values.put(name, metric.value()));
    return values;
  }
}
