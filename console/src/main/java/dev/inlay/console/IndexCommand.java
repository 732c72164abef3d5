package dev.inlay.console;

import static java.util.Objects.requireNonNull;

import dev.inlay.console.output.Format;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads the arguments of inlay index, and runs the CREATE INDEX that they describe. */
@Command(
    name = "inlay index",
    description = {
      "Builds a sidecar index of each column, for every file of a table that has no current one."
          + " The data files stay as they are.",
      ""
    },
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  inlay index /data/lake logs trace_id",
      "  inlay index /data/lake shop.orders order_id customer.email",
      "  inlay index s3://bucket/lake events id -o index_dir=/var/cache/inlay"
    })
final class IndexCommand implements Callable<Integer> {
  private static final Pattern PART = Pattern.compile("\"((?:[^\"]|\"\")++)\"|([^.]+)");
  private static final Pattern PATH = Pattern.compile("(?is)(?!\")(.*[/*].*|.*\\.parquet)");

  @Parameters(
      index = "0",
      paramLabel = "LOCATION",
      description = "A folder of tables, one table, or a model's .json file.")
  String location = "";

  @Parameters(
      index = "1",
      paramLabel = "TABLE",
      description = "A table, such as shop.orders, or a path or pattern in LOCATION.")
  String table = "";

  @Parameters(
      index = "2..*",
      arity = "1..*",
      paramLabel = "COLUMN",
      description =
          "A column, or a struct's field such as address.city. Double quotes keep a dot in a name.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "How the counts are shown: table (the default), csv or json.")
  Format format = Format.TABLE;

  @Option(
      names = "-o",
      paramLabel = "key=value",
      description = "Sets a key of the JDBC URL, such as index_dir.")
  Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Spec @Nullable CommandSpec spec;

  private final InlayCommand runner;

  IndexCommand(InlayCommand runner) {
    this.runner = runner;
  }

  @Override
  public Integer call() {
    String target =
        PATH.matcher(table).matches() ? "'" + table.replace("'", "''") + "'" : quoted(table);
    runner.location = location;
    runner.options = options;
    runner.format = format;
    runner.sql =
        columns.stream()
            .map(this::quoted)
            .collect(Collectors.joining(", ", "CREATE INDEX ON " + target + " (", ")"));
    return runner.call();
  }

  /** Each part between dots in quotes, so that no name is taken for SQL. */
  private String quoted(String name) {
    List<MatchResult> parts = PART.matcher(name).results().toList();
    if (parts.isEmpty()
        || !parts.stream().map(MatchResult::group).collect(Collectors.joining(".")).equals(name)) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "'" + name + "' is not a name");
    }
    return parts.stream()
        .map(part -> part.group(1) == null ? part.group(2).replace("\"", "\"\"") : part.group(1))
        .collect(Collectors.joining("\".\"", "\"", "\""));
  }
}
