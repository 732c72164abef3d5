package dev.inlay.console;

import dev.inlay.console.output.Printer;
import java.io.IOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.function.Consumer;

/** Runs statements in order and prints their rows, until one fails. */
record ScriptRunner(Connection connection, Printer printer, Writer out, Consumer<String> messages) {
  /** Returns whether every statement succeeded. */
  boolean run(Script script) throws IOException {
    boolean first = true;
    for (Script.Entry entry = script.next(); entry != null; entry = script.next()) {
      try {
        execute(entry.sql());
      } catch (SQLException e) {
        // The message counts lines from the start of its statement.
        String place =
            first && entry.line() == 1 ? "" : " in the statement at line " + entry.line();
        messages.accept("Error" + place + ": " + e.getMessage());
        return false;
      }
      first = false;
    }
    return true;
  }

  private void execute(String sql) throws SQLException, IOException {
    try (Statement statement = connection.createStatement()) {
      try {
        if (statement.execute(sql)) {
          printer.print(statement.getResultSet());
        }
      } finally {
        out.flush();
      }
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        messages.accept("Warning: " + warning.getMessage());
      }
    }
  }
}
