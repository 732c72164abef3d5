package dev.inlay.benchmarks.suite;

import dev.inlay.benchmarks.soak.Event;
import dev.inlay.benchmarks.soak.Soak;
import dev.inlay.benchmarks.soak.SoakFailure;
import dev.inlay.benchmarks.soak.Vitals;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Long load on the driver and on {@code inlay serve}, each in a JVM of its own with a small heap.
 */
final class SoakSuite {
  private static final int ROUNDS = 10;

  private SoakSuite() {}

  static void run(Bench bench) throws IOException, SQLException {
    if (bench.wants("direct")) {
      direct(bench);
    }
    if (bench.wants("served")) {
      served(bench);
    }
  }

  /** The direct soak's JVM. It takes an empty folder and a duration. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Report report = new Report(new PrintWriter(System.out, true, StandardCharsets.UTF_8));
    soak(
        Soak.directUrl(Path.of(arguments[0])),
        ProcessHandle.current().pid(),
        Duration.parse(arguments[1]),
        report);
  }

  private static void direct(Bench bench) throws IOException {
    bench.report().paragraph("Through the driver, which shares its JVM with the clients:");
    Process jvm =
        java(
            List.of(
                "-cp",
                System.getProperty("java.class.path"),
                SoakSuite.class.getName(),
                bench.data().temporaryFolder().toString(),
                bench.soak().toString()));
    try (BufferedReader printed = jvm.inputReader(StandardCharsets.UTF_8)) {
      printed.lines().forEach(bench.report()::line);
      if (jvm.onExit().join().exitValue() != 0) {
        throw new SoakFailure("The direct soak failed");
      }
    } finally {
      jvm.destroy();
    }
  }

  private static void served(Bench bench) throws IOException, SQLException {
    bench.report().paragraph("Through `inlay serve`, whose JVM is measured:");
    List<String> arguments =
        new ArrayList<>(List.of("-jar", bench.consoleJar().toString(), "serve"));
    arguments.addAll(List.of(bench.data().temporaryFolder().toString(), "--port", "0"));
    Soak.KEYS.forEach(key -> arguments.addAll(List.of("-o", key)));
    Process server = java(arguments);
    try (BufferedReader printed = server.inputReader(StandardCharsets.UTF_8)) {
      String url = printed.readLine();
      if (url == null) {
        throw new SoakFailure("The server did not start");
      }
      soak(url, server.pid(), bench.soak(), bench.report());
    } finally {
      server.destroy();
      server.onExit().join();
    }
  }

  private static void soak(String url, long pid, Duration length, Report report)
      throws IOException, SQLException {
    try (Soak soak = new Soak(url)) {
      report.table(
          "Seconds",
          "Right answers",
          "Live heap, MB",
          "Pooled threads",
          "Other threads",
          "Open handles");
      List<Vitals> samples = new ArrayList<>();
      for (int round = 1; round <= ROUNDS; round++) {
        soak.round(length.dividedBy(ROUNDS));
        Vitals now = Vitals.of(pid);
        samples.add(now);
        report.row(
            Report.count(length.toSeconds() * round / ROUNDS),
            Report.count(soak.count(Event.ANSWERED)),
            Report.figure(now.heapBytes() / 1e6),
            Report.count(now.pooledThreads()),
            Report.count(now.otherThreads()),
            Report.count(now.handles()));
      }
      report.paragraph(
          Stream.of(Event.values())
              .map(event -> Report.count(soak.count(event)) + " " + event.label())
              .collect(Collectors.joining(", ", "", ".")));
      Vitals.requireLevel(samples);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SoakFailure("The soak was interrupted");
    }
  }

  private static Process java(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(FreshJvm.JAVA.toString()));
    command.addAll(Vitals.JVM_FLAGS);
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
