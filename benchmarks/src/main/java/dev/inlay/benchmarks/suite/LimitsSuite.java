package dev.inlay.benchmarks.suite;

import static dev.inlay.benchmarks.suite.Report.figure;
import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import dev.inlay.benchmarks.data.DuckDb;
import dev.inlay.benchmarks.race.Answer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether time and memory grow in step with large inputs. Each run has a new connection and a new
 * copy of its file, so that no plan or footer is kept from the run before.
 */
final class LimitsSuite {
  private static final int MIN_RUNS = 3;
  private static final int ROWS = 100_000;
  private static final String NUMBERS =
      "SELECT range AS id, range % 100 AS k FROM range(" + ROWS + ")";
  private static final String COUNT = "SELECT count(*) FROM t WHERE ";
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private interface Writer {
    void write(int size, Path file) throws SQLException;
  }

  /**
   * One input, at any size.
   *
   * @param expected the last value of the result, or its length if it is text
   */
  private record Case(
      String name, int size, Writer table, IntFunction<String> sql, IntToLongFunction expected) {}

  private record Cost(double millis, double megabytes) {}

  private static final List<Case> CASES =
      List.of(
          new Case(
              "10,000 columns",
              10_000,
              (size, file) ->
                  copy(
                      "SELECT "
                          + join(size, ", ", i -> "range + " + i + " AS c" + i)
                          + " FROM range(10)",
                      file),
              size -> "SELECT * FROM t",
              size -> size + 8L),
          new Case(
              "10,000 row groups",
              10_000,
              LimitsSuite::writeRowGroups,
              size -> "SELECT sum(k) FROM t",
              size -> 45L * size),
          new Case(
              "IN list of 100,000",
              100_000,
              (size, file) -> copy(NUMBERS, file),
              size ->
                  COUNT + "id IN (" + join(size, ", ", i -> String.valueOf(i * 7919L % ROWS)) + ")",
              size -> size),
          new Case(
              "1,000 ORs",
              1_000,
              (size, file) -> copy(NUMBERS, file),
              size ->
                  COUNT
                      + join(
                          size, " OR ", i -> "(id = " + 97 * i + " AND k = " + 97 * i % 100 + ")"),
              size -> size),
          new Case(
              "20-way join",
              20,
              (size, file) -> copy(NUMBERS, file),
              size ->
                  "SELECT count(*) FROM t t0 "
                      + join(
                          size - 1,
                          " ",
                          i -> "JOIN t t%s ON t%1$s.id = t%s.id".formatted(i + 1, i)),
              size -> ROWS),
          new Case(
              "64 MB value",
              64_000_000,
              (size, file) ->
                  copy(
                      "SELECT string_agg(md5(range::VARCHAR), '') AS v FROM range("
                          + size / 32
                          + ")",
                      file),
              size -> "SELECT v FROM t",
              size -> size));

  private LimitsSuite() {}

  static void run(Bench bench) throws IOException, SQLException {
    bench
        .report()
        .table(
            "Input",
            "A tenth, ms",
            "In full, ms",
            "Times",
            "A tenth, MB allocated",
            "In full, MB allocated",
            "Times");
    for (Case input : CASES) {
      if (bench.wants(input.name())) {
        // The full size comes first, and warms the code up for the tenth.
        Cost full = measure(bench, input, input.size());
        Cost tenth = measure(bench, input, input.size() / 10);
        bench
            .report()
            .row(
                input.name(),
                figure(tenth.millis()),
                figure(full.millis()),
                figure(full.millis() / tenth.millis()),
                figure(tenth.megabytes()),
                figure(full.megabytes()),
                figure(full.megabytes() / tenth.megabytes()));
      }
    }
  }

  /** The least of several runs. */
  private static Cost measure(Bench bench, Case input, int size) throws IOException, SQLException {
    Path original = bench.data().temporaryFolder().resolve("t.parquet");
    input.table().write(size, original);
    String sql = input.sql().apply(size);
    double millis = Double.POSITIVE_INFINITY;
    double megabytes = Double.POSITIVE_INFINITY;
    long start = System.nanoTime();
    for (int run = 0; run < MIN_RUNS || System.nanoTime() - start < 2e9 * bench.seconds(); run++) {
      Path lake = bench.data().temporaryFolder();
      Path file = Files.copy(original, lake.resolve("t.parquet"));
      Cost cost = runOnce(lake, sql, input.expected().applyAsLong(size));
      Files.delete(file);
      millis = Math.min(millis, cost.millis());
      megabytes = Math.min(megabytes, cost.megabytes());
    }
    return new Cost(millis, megabytes);
  }

  private static Cost runOnce(Path lake, String sql, long expected) throws SQLException {
    try (Connection connection = Bench.inlay(Bench.CORES, lake)) {
      Map<Long, Long> before = allocatedByThread();
      long start = System.nanoTime();
      List<List<@Nullable Object>> rows = Answer.fetch(connection, sql).rows();
      double millis = (System.nanoTime() - start) / 1e6;
      long bytes =
          allocatedByThread().entrySet().stream()
              .mapToLong(
                  thread ->
                      Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
              .sum();
      List<@Nullable Object> last = rows.get(rows.size() - 1);
      Object value = requireNonNull(last.get(last.size() - 1));
      long found = value instanceof String text ? text.length() : ((Number) value).longValue();
      if (found != expected) {
        throw new SQLException("The answer is " + found + ", and should be " + expected);
      }
      return new Cost(millis, bytes / 1e6);
    }
  }

  private static Map<Long, Long> allocatedByThread() {
    Map<Long, Long> bytes = new HashMap<>();
    for (long thread : THREADS.getAllThreadIds()) {
      bytes.put(thread, THREADS.getThreadAllocatedBytes(thread));
    }
    return bytes;
  }

  /** By Inlay, as DuckDB writes no row group of fewer than 2,048 rows. */
  private static void writeRowGroups(int count, Path file) throws SQLException {
    String url = Bench.url(requireNonNull(file.getParent())) + ";write=true";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (SELECT i AS id, i %% 10 AS k FROM range(%s) r(i)) TO 't.parquet' (ROW_GROUP_SIZE 10)"
              .formatted(10 * count));
    }
  }

  private static void copy(String query, Path file) throws SQLException {
    DuckDb.run("COPY (" + query + ") TO " + DuckDb.literal(file));
  }

  private static String join(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }
}
