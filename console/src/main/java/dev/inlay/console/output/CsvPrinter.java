package dev.inlay.console.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * CSV with a header, quoted as RFC 4180 says. NULL is an empty field and empty text is {@code ""}.
 * Values are exact, except that a terminal gets control characters escaped.
 */
record CsvPrinter(Writer out, boolean terminal) implements Printer {
  @Override
  public void print(ResultSet rows) throws SQLException, IOException {
    List<Column> columns = Column.of(rows);
    for (Column column : columns) {
      writeField(column.label(), column.position() == columns.size());
    }
    while (rows.next()) {
      for (Column column : columns) {
        writeField(column.read(rows), column.position() == columns.size());
      }
    }
  }

  private void writeField(@Nullable String value, boolean last) throws IOException {
    if (value != null) {
      String text = terminal ? TerminalText.escape(value) : value;
      out.write(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text);
    }
    out.write(last ? '\n' : ',');
  }

  private static boolean needsQuotes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ',' || c == '"' || c == '\n' || c == '\r') {
        return true;
      }
    }
    return text.isEmpty();
  }
}
