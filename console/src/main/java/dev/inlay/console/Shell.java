package dev.inlay.console;

import dev.inlay.console.output.Format;
import dev.inlay.console.output.TerminalText;
import dev.inlay.jdbc.Driver;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import sqlline.SqlLine;

/** The interactive shell: sqlline, connected. */
final class Shell extends SqlLine {
  /** Returns the exit code. A statement that failed at the prompt does not count. */
  static int run(String url, Format format, boolean readOnly) throws IOException {
    String[] arguments = {
      "-d",
      Driver.class.getName(),
      "-u",
      url,
      "--connectInteractionMode=notAskCredentials",
      "--isolation=TRANSACTION_NONE",
      "--readOnly=" + readOnly,
      "--outputFormat=" + format.name().toLowerCase(Locale.ROOT),
      "--nullValue=NULL",
      "--autoPairing=false",
      "--timeFormat=HH:mm:ss.SSS",
      "--prompt=inlay> ",
      "--historyFile=" + Path.of(System.getProperty("user.home"), ".inlay_history")
    };
    return new Shell().begin(arguments, null, true) == Status.ARGS ? 2 : 0;
  }

  /** Everything that sqlline prints passes here, when its columns are already aligned. */
  @Override
  public void output(AttributedString message, boolean newline, PrintStream out) {
    AttributedStringBuilder safe = new AttributedStringBuilder(message.length());
    for (int i = 0; i < message.length(); i++) {
      safe.style(message.styleAt(i)).append(TerminalText.standIn(message.charAt(i)));
    }
    super.output(safe.toAttributedString(), newline, out);
  }

  @Override
  public void output(String message, boolean newline, PrintStream out) {
    StringBuilder safe = new StringBuilder(message.length());
    message.chars().forEach(c -> safe.append(TerminalText.standIn((char) c)));
    super.output(safe.toString(), newline, out);
  }
}
