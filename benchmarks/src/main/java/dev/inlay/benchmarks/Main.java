package dev.inlay.benchmarks;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.race.Disagreement;
import dev.inlay.benchmarks.soak.SoakFailure;
import dev.inlay.benchmarks.suite.Bench;
import dev.inlay.benchmarks.suite.Report;
import dev.inlay.benchmarks.suite.Suite;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The {@code benchmark} command. */
@Command(
    name = "benchmark",
    description = "Measures Inlay against DuckDB's driver, and prints the figures as Markdown.",
    sortOptions = false)
public final class Main implements Callable<Integer> {
  /** Below this, some queries find no constants in the data. */
  private static final double MIN_SCALE = 0.001;

  private final Path root = Path.of(System.getProperty("inlay.root", "."));
  private final CommandLine command;

  @Parameters(
      paramLabel = "SUITE",
      description =
          "lookups, scans, tpch, layout, optimize, scaling, remote, indexes, text, fairness, soak, limits, startup or kernels."
              + " Default: all but soak.")
  private List<Suite> suites =
      Stream.of(Suite.values()).filter(suite -> suite != Suite.SOAK).toList();

  @Option(
      names = "--scale",
      paramLabel = "F",
      description = "The size of the data, if it must be written. Default: 1.")
  private double scale = 1;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Only the queries or kernels whose names hold a match.")
  private @Nullable Pattern only;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long to time a query, after warming it up as long. Default: 2.")
  private double seconds = 2;

  @Option(
      names = "--soak-seconds",
      paramLabel = "N",
      description = "How long each soak lasts: the direct one, and the served. Default: 600.")
  private long soakSeconds = 600;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the data is kept. Default: benchmarks/target/data/scale-F.")
  private @Nullable Path data;

  @Option(
      names = "--s3-endpoint",
      paramLabel = "URL",
      defaultValue = "${env:INLAY_MINIO_ENDPOINT}",
      description = "An S3 server for remote and indexes. Its keys come from AWS's variables.")
  private @Nullable URI s3Endpoint;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private Main() {
    command = new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true);
  }

  public static void main(String[] arguments) {
    System.exit(command().execute(arguments));
  }

  static CommandLine command() {
    return new Main().command;
  }

  @Override
  public Integer call() throws IOException, SQLException {
    if (!(scale >= MIN_SCALE && seconds >= 0 && soakSeconds >= 0)) {
      throw new ParameterException(
          command,
          "--scale must be at least "
              + MIN_SCALE
              + ", and --seconds and --soak-seconds at least 0");
    }
    Path folder = data != null ? data : root.resolve("benchmarks/target/data/scale-" + scale);
    Report report = new Report(command.getOut());
    report.paragraph(Machine.describe());
    try (Datasets datasets = new Datasets(folder.toAbsolutePath(), scale, command.getErr())) {
      Path driver = root.resolve("jdbc-driver/target/inlay-jdbc.jar");
      Path console = root.resolve("console/target/inlay.jar");
      Duration soak = Duration.ofSeconds(soakSeconds);
      Bench bench = new Bench(datasets, driver, console, s3Endpoint, only, seconds, soak, report);
      for (Suite suite : suites) {
        suite.run(bench);
      }
      return CommandLine.ExitCode.OK;
    } catch (Disagreement | SoakFailure e) {
      command.getErr().println(e.getMessage());
      return CommandLine.ExitCode.SOFTWARE;
    }
  }
}
