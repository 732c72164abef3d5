package dev.inlay.console.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.console.output.Display;
import dev.inlay.console.output.Format;
import dev.inlay.console.output.Printer;
import dev.inlay.console.output.TerminalText;
import dev.inlay.console.script.ScriptRunner;
import dev.inlay.jdbc.Driver;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.StringReader;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import sqlline.BuiltInProperty;
import sqlline.DispatchCallback;
import sqlline.OpenSqlLine;
import sqlline.OutputFormat;
import sqlline.SqlLineOpts;

/** The interactive shell. Commands are sqlline's, and statements run as they do in a script. */
public final class Shell extends OpenSqlLine implements ScriptRunner.Host {
  private interface Keyboard {
    String ask(AttributedString prompt) throws IOException;
  }

  private final Display display;
  private final Writer out;

  /** Kept between statements only, as a statement may change what there is. */
  private @Nullable Catalog catalog;

  private volatile Runnable onInterrupt = () -> {};
  private boolean printingRows;

  private Shell(Display display) {
    this.display = display;
    this.out = new BufferedWriter(new RecordedOutput());
    setOutputStream(display.out());
    setErrorStream(display.err());
  }

  /** Returns when the user leaves. */
  public static void run(
      Connection connection, String url, Format format, InputStream in, Display display)
      throws IOException, SQLException {
    boolean editing = display.outputIsTerminal() && Editor.isUsable();
    try (Terminal terminal =
        editing ? Editor.openTerminal() : Editor.unusedTerminal(display.out())) {
      Shell shell = new Shell(display);
      Path history = Editor.historyFile();
      LineReader reader = Editor.open(terminal, shell, shell::complete, history);
      shell.readFrom(reader);
      shell.loadSettings(history);
      shell.configure(format, connection.isReadOnly());
      shell.adopt(connection, url);
      if (editing) {
        shell.converseInEditor(reader);
      } else {
        reader.getHistory().attach(reader);
        shell.conversePlainly(new PlainInput(in, display, reader.getHistory()));
      }
    }
  }

  /** Reads what {@code !save} wrote. */
  private void loadSettings(Path history) {
    try {
      getOpts().load();
    } catch (IOException | RuntimeException unreadable) {
      handleException(unreadable);
    }
    getOpts().set(BuiltInProperty.HISTORY_FILE, history.toString());
  }

  private void configure(Format format, boolean readOnly) {
    SqlLineOpts options = getOpts();
    options.set(BuiltInProperty.PROMPT, "inlay> ");
    options.set(BuiltInProperty.NULL_VALUE, "NULL");
    options.set(BuiltInProperty.CONNECT_INTERACTION_MODE, "notAskCredentials");
    options.set(BuiltInProperty.READ_ONLY, readOnly);
    options.set(BuiltInProperty.MAX_WIDTH, 0);
    // sqlline refuses a name that it has no format for, though it never prints in this one.
    Map<String, OutputFormat> formats = new HashMap<>(getOutputFormats());
    formats.put(Format.RAW_CSV.toString(), formats.get(Format.CSV.toString()));
    updateOutputFormats(formats);
    options.setOutputFormat(format.toString());
  }

  /** A shell that reads nothing, keeps no history and shows no times. */
  static Shell forScript(Connection connection, String url, Format format, Display display)
      throws IOException, SQLException {
    Shell shell = new Shell(display);
    shell.readFrom(
        LineReaderBuilder.builder()
            .terminal(Editor.unusedTerminal(display.out()))
            .parser(new LineParser(shell))
            .build());
    shell.configure(format, connection.isReadOnly());
    shell.getOpts().set(BuiltInProperty.SHOW_ELAPSED_TIME, false);
    shell.adopt(connection, url);
    return shell;
  }

  private void converseInEditor(LineReader reader) throws IOException {
    Terminal terminal = reader.getTerminal();
    display.measureWith(terminal::getWidth);
    terminal.handle(Terminal.Signal.INT, signal -> onInterrupt.run());
    display.report("End a statement with ';'. Tab completes, !help lists commands, Ctrl-D leaves.");
    converse(prompt -> reader.readLine(prompt.toAnsi(terminal)));
  }

  private void conversePlainly(PlainInput input) throws IOException {
    Signals.register("INT", () -> onInterrupt.run());
    display.report("End a statement with ';'. !help lists commands, Ctrl-D leaves.");
    converse(
        prompt -> {
          onInterrupt = input::startOver;
          return input.read(prompt.toString());
        });
  }

  private void converse(Keyboard keyboard) throws IOException {
    while (!isExit()) {
      try {
        run(keyboard.ask(getPromptHandler().getPrompt()), new DispatchCallback());
      } catch (UserInterruptException e) {
        // Ctrl-C at the prompt drops what was typed.
      } catch (EndOfFileException e) {
        runInSqlLine("!quit", new DispatchCallback());
      } catch (RuntimeException e) {
        handleException(e);
      }
    }
  }

  @Override
  protected void run(String line, DispatchCallback callback) {
    catalog = null;
    String text = Input.translate(line);
    if (Input.isCommand(text) || isCollectingBatch()) {
      onInterrupt = () -> cancel(callback);
      runInSqlLine(text, callback);
      return;
    }
    ScriptRunner runner = new ScriptRunner(this, out, display, this::showTime);
    onInterrupt = runner::cancel;
    try {
      if (runner.run(new StringReader(text))) {
        callback.setToSuccess();
      } else {
        callback.setToFailure();
      }
    } catch (IOException e) {
      leaveWithoutOutput(e);
    }
    addToScript(text);
  }

  @Override
  public Statement statement() throws SQLException {
    return newStatement();
  }

  @Override
  public void show(ResultSet rows) throws SQLException, IOException {
    printer().print(rows);
    out.flush();
  }

  @Override
  public boolean obey(String command) {
    Runnable outer = onInterrupt;
    DispatchCallback callback = new DispatchCallback();
    run(command, callback);
    onInterrupt = outer;
    return !callback.isFailure();
  }

  @Override
  protected long printRows(ResultSet rows) throws SQLException {
    try {
      long count = printer().print(rows);
      out.flush();
      display.reportWarnings(connection().getWarnings());
      connection().clearWarnings();
      return count;
    } catch (IOException e) {
      leaveWithoutOutput(e);
      return 0;
    }
  }

  private void leaveWithoutOutput(IOException failure) {
    if (!Display.isClosedPipe(failure)) {
      handleException(failure);
    }
    setExit(true);
  }

  private Printer printer() {
    for (Format format : Format.values()) {
      if (format.toString().equalsIgnoreCase(getOpts().getOutputFormat())) {
        int width = getOpts().getMaxWidth();
        return format.printer(
            out, display::outputIsTerminal, width > 0 ? () -> width : display::outputWidth);
      }
    }
    return this::printAsSqlLine;
  }

  private int printAsSqlLine(ResultSet rows) throws SQLException {
    printingRows = true;
    try {
      return printInSqlLine(
          EscapedRows.of(rows, getOpts().getOutputFormat().equalsIgnoreCase("tsv")));
    } finally {
      printingRows = false;
    }
  }

  /** sqlline quotes the URL of {@code !connect} in its messages. Rows are data, and stay whole. */
  private String discreetly(String text) {
    return printingRows ? text : Driver.withoutSecrets(text);
  }

  private void showTime(Duration elapsed) {
    if (getOpts().getShowElapsedTime()) {
      info(String.format(Locale.ROOT, "Time: %.3f s", elapsed.toNanos() / 1e9));
    }
  }

  /** For the statements that sqlline runs itself, as in {@code !all}. */
  private static void cancel(DispatchCallback callback) {
    try {
      callback.forceKillSqlQuery();
    } catch (SQLException closed) {
      // It has ended already.
    }
  }

  private void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    try {
      if (line instanceof SqlWord word) {
        if (catalog == null) {
          catalog = new Catalog(connection());
        }
        candidates.addAll(Completion.of(catalog, word, Editor.recent(reader.getHistory())));
      } else {
        getCommandCompleter().complete(reader, line, candidates);
        // These are sqlline's, which may be the raw names of files or tables.
        candidates.removeIf(
            candidate -> candidate.value().chars().anyMatch(c -> TerminalText.isControl((char) c)));
      }
    } catch (SQLException notConnected) {
      reader.callWidget(LineReader.BEEP);
    }
  }

  @Override
  public void handleException(Throwable failure) {
    Throwable cause = failure;
    while ((cause instanceof InvocationTargetException
            || cause instanceof UndeclaredThrowableException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    error("Error: " + Objects.requireNonNullElseGet(cause.getMessage(), cause::toString));
  }

  /** All that sqlline prints passes here or below, when its columns are already aligned. */
  @Override
  public void output(AttributedString text, boolean newline, PrintStream stream) {
    String hidden = discreetly(text.toString());
    AttributedString message = hidden.contentEquals(text) ? text : new AttributedString(hidden);
    AttributedStringBuilder safe = new AttributedStringBuilder(message.length());
    for (int i = 0; i < message.length(); i++) {
      safe.style(message.styleAt(i)).append(TerminalText.standIn(message.charAt(i)));
    }
    super.output(safe.toAttributedString(), newline, stream);
  }

  @Override
  public void output(String message, boolean newline, PrintStream stream) {
    StringBuilder safe = new StringBuilder(message.length());
    discreetly(message).chars().forEach(c -> safe.append(TerminalText.standIn((char) c)));
    super.output(safe.toString(), newline, stream);
  }

  /** Copies what Inlay's formats print to the file of {@code !record}. */
  private final class RecordedOutput extends OutputStreamWriter {
    RecordedOutput() {
      super(display.out(), UTF_8);
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
      super.write(text, offset, length);
      addToRecord(new String(text, offset, length));
    }
  }
}
