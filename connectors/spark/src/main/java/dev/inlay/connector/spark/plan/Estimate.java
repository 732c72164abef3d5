package dev.inlay.connector.spark.plan;

import dev.inlay.connector.spark.request.Pushed;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.layout.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.read.Statistics;

/** The size of what pruning has left, for Spark's choice of joins. Filters may leave far less. */
public record Estimate(OptionalLong numRows, OptionalLong sizeInBytes) implements Statistics {
  private static final int SAMPLED_FILES = 4;

  public static Estimate of(List<Survivor> survivors, Pushed pushed, QueryContext context) {
    List<DataFile> unopened = new ArrayList<>();
    double rows = 0;
    double bytes = 0;
    for (Survivor survivor : survivors) {
      bytes += survivor.bytes();
      if (survivor.groups() == null) {
        unopened.add(survivor.file());
      } else {
        rows += survivor.groups().stream().mapToLong(Survivor.Group::rows).sum();
      }
    }
    rows += rows(unopened, context);
    // Spark takes every string for 20 bytes, so the columns' share of the files is a second guess.
    double width = pushed.schema().defaultSize();
    double share = width / Math.max(1, pushed.types().of(pushed.table()).defaultSize());
    return new Estimate(
        OptionalLong.of(Math.round(rows)),
        OptionalLong.of(Math.round(Math.max(rows * Math.max(1, width), bytes * share))));
  }

  /** From a few of the files, whose footers finding the schema has usually cached. */
  private static double rows(List<DataFile> files, QueryContext context) {
    double rows = 0;
    double bytes = 0;
    for (int i = 0; i < files.size(); i += (files.size() - 1) / SAMPLED_FILES + 1) {
      rows += Pruner.rows(files.get(i).describeIfReadable(context));
      bytes += files.get(i).file().size();
    }
    return rows / Math.max(1, bytes) * files.stream().mapToLong(file -> file.file().size()).sum();
  }
}
