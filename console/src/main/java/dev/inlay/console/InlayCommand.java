package dev.inlay.console;

import static java.util.Objects.requireNonNull;

import dev.inlay.console.output.Display;
import dev.inlay.console.output.Format;
import dev.inlay.console.script.ScriptRunner;
import dev.inlay.console.shell.ScriptShell;
import dev.inlay.console.shell.Shell;
import dev.inlay.jdbc.Driver;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the arguments, connects, and runs a script or the shell. */
@Command(
    name = "inlay",
    customSynopsis = {
      "inlay LOCATION [-e SQL | -f FILE] [--format table|csv|json]",
      "             [--read-only] [-o key=value]...",
      "       inlay inspect PATH [OPTION]...     (see 'inlay inspect --help')",
      "       inlay index LOCATION TABLE COLUMN... (see 'inlay index --help')",
      "       inlay serve LOCATION [OPTION]...   (see 'inlay serve --help')"
    },
    description = {
      "Runs SQL on a folder of Parquet files. With no statement it opens a shell, or reads"
          + " statements from standard input if that is not a terminal.",
      ""
    },
    versionProvider = InlayCommand.Version.class,
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  inlay /data/lake",
      "  inlay /data/lake -e 'SELECT region, count(*) FROM orders GROUP BY region'",
      "  inlay /data/lake -f report.sql --format csv > report.csv",
      "  echo 'DESCRIBE orders' | inlay /data/lake --format json",
      "  inlay /data/lake -o timezone=Asia/Tokyo -e 'SELECT * FROM logs FOR TODAY'",
      "",
      "Exits with 0, with 1 if a statement fails, or with 2 if the usage is wrong."
    })
final class InlayCommand implements Callable<Integer> {
  private static final String INVALID_OPTION_STATE = "22023";

  @Parameters(
      paramLabel = "LOCATION",
      description = "A folder of tables, one table, or a model's .json file.")
  String location = "";

  @Option(names = "-e", paramLabel = "SQL", description = "Runs statements, separated by ';'.")
  @Nullable String sql;

  @Option(names = "-f", paramLabel = "FILE", description = "Runs the statements in a UTF-8 file.")
  @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table (the default), csv or json. csv keeps a spreadsheet from running text as a formula; raw-csv does not.")
  Format format = Format.TABLE;

  @Option(
      names = "--read-only",
      description = "Keeps SQL from writing, and from naming paths outside LOCATION.")
  boolean readOnly;

  @Option(
      names = "-o",
      paramLabel = "key=value",
      description = "Sets a key of the JDBC URL, such as threads or timezone.")
  Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Shows the version.")
  boolean version;

  private final Streams streams;
  private final Display display;

  private InlayCommand(Streams streams) {
    this.streams = streams;
    this.display = new Display(streams.out(), streams.err(), streams.terminals(), streams.width());
  }

  /** Returns the exit code. */
  static int run(String[] arguments, Streams streams) {
    InlayCommand command = new InlayCommand(streams);
    // Chosen by hand, since picocli would load a subcommand's classes for every query.
    Object chosen =
        switch (arguments.length == 0 ? "" : arguments[0]) {
          case "serve" -> new ServeCommand(System.getenv(), command.display::report);
          case "inspect" -> new InspectCommand(System.getenv(), command.display);
          case "index" -> new IndexCommand(command);
          default -> command;
        };
    return new CommandLine(chosen)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(streams.out(), true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(streams.err(), true, StandardCharsets.UTF_8))
        .setExecutionExceptionHandler((problem, line, parsed) -> command.fail(problem.toString()))
        .setParameterExceptionHandler((problem, given) -> command.wrongUsage(problem.getMessage()))
        .execute(
            chosen instanceof InlayCommand
                ? arguments
                : Arrays.copyOfRange(arguments, 1, arguments.length));
  }

  @Override
  public Integer call() {
    if (sql != null && file != null) {
      return wrongUsage("Give -e or -f, not both");
    }
    if (file != null && (!Files.isReadable(file) || Files.isDirectory(file))) {
      return wrongUsage(
          (Files.exists(file) ? "Cannot read the file " : "There is no file ") + file);
    }
    Connection connection;
    try {
      connection = requireNonNull(new Driver().connect(url(), null));
    } catch (SQLException e) {
      return isWrongOption(e) ? wrongUsage(e.getMessage()) : fail(e.getMessage());
    }
    try (connection) {
      connection.setReadOnly(readOnly);
      display.reportWarnings(connection.getWarnings());
      if (sql == null && file == null && streams.inputIsTerminal()) {
        Shell.run(connection, url(), format, streams.in(), display);
        return ExitCode.OK;
      }
      return runScript(connection);
    } catch (SQLException e) {
      return fail(e.getMessage());
    } catch (CharacterCodingException e) {
      return fail("The statements are not UTF-8");
    } catch (IOException e) {
      return Display.isClosedPipe(e)
          ? ExitCode.OK
          : fail("Cannot read the statements or write the results: " + e.getMessage());
    }
  }

  private int runScript(Connection connection) throws IOException {
    Writer out =
        new BufferedWriter(new OutputStreamWriter(display.out(), StandardCharsets.UTF_8), 1 << 16);
    ScriptShell shell = new ScriptShell(connection, url(), format, out, display);
    ScriptRunner runner = new ScriptRunner(shell, out, display, elapsed -> {});
    try (Reader script = openScript()) {
      return runner.runUntilShutdown(script) ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  private Reader openScript() throws IOException {
    if (sql != null) {
      return new StringReader(sql);
    }
    InputStream bytes = file == null ? streams.in() : Files.newInputStream(file);
    return new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
  }

  static boolean isWrongOption(SQLException failure) {
    return INVALID_OPTION_STATE.equals(failure.getSQLState());
  }

  private String url() {
    return url(location, !readOnly, options);
  }

  static String url(String location, boolean trusted, Map<String, String> options) {
    // A semicolon would end the location, but a file: URI can escape it.
    boolean needsEscape = location.contains(";") && Files.exists(Path.of(location));
    StringBuilder url = new StringBuilder("jdbc:inlay:");
    url.append(needsEscape ? Path.of(location).toUri().toString().replace(";", "%3B") : location);
    // Of two equal keys the later wins, so -o has the last word.
    url.append(";write=").append(trusted).append(";external_paths=").append(trusted);
    options.forEach((key, value) -> url.append(';').append(key).append('=').append(value));
    return url.toString();
  }

  private int wrongUsage(@Nullable String message) {
    display.report("Error: " + message + "\nSee 'inlay --help'.");
    return ExitCode.USAGE;
  }

  private int fail(@Nullable String message) {
    display.report("Error: " + message);
    return ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Inlay " + Driver.version()};
    }
  }
}
