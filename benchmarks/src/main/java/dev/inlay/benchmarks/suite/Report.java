package dev.inlay.benchmarks.suite;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Prints Markdown, each row as soon as it is measured. */
public final class Report {
  private final PrintWriter out;
  private int columns;

  public Report(PrintWriter out) {
    this.out = out;
  }

  public void paragraph(String text) {
    out.println();
    out.println(text);
  }

  /** Passes on a line of another JVM's report. */
  void line(String text) {
    out.println(text);
  }

  /** Starts a table of a name and then figures. */
  void table(String... titles) {
    columns = titles.length;
    out.println();
    row(titles);
    out.println("|---|" + "--:|".repeat(columns - 1));
  }

  void row(String... cells) {
    out.println("| " + String.join(" | ", cells) + " |" + " |".repeat(columns - cells.length));
  }

  /** Ends a table with the geometric mean of each of these lists, under its last columns. */
  void means(List<List<Double>> lastColumns) {
    if (lastColumns.get(0).isEmpty()) {
      return;
    }
    List<String> cells = new ArrayList<>(List.of("**Geometric mean**"));
    cells.addAll(Collections.nCopies(columns - 1 - lastColumns.size(), ""));
    for (List<Double> ratios : lastColumns) {
      double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
      cells.add("**" + ratio(mean) + "**");
    }
    row(cells.toArray(String[]::new));
  }

  /** At least two significant digits, which is all that a timing can bear. */
  static String figure(double value) {
    return String.format(Locale.ROOT, value < 1 ? "%.2f" : value < 10 ? "%.1f" : "%,.0f", value);
  }

  static String ratio(double value) {
    return String.format(Locale.ROOT, value < 0.01 ? "%.3f" : "%.2f", value);
  }

  static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
