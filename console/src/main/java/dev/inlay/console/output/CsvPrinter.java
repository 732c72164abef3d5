package dev.inlay.console.output;

import dev.inlay.jdbc.support.SpreadsheetText;
import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * CSV with a header, quoted as RFC 4180 says. NULL is an empty field and empty text is {@code ""}.
 * Values are exact, except that a formula may get an apostrophe before it, and that a terminal gets
 * control characters escaped.
 */
record CsvPrinter(Writer out, boolean terminal, boolean guardsFormulas) implements Printer {

  @Override
  public long print(ResultSet rows) throws SQLException, IOException {
    List<Column> columns = Column.of(rows);
    for (Column column : columns) {
      writeField(asText(column.label()), column.position() == columns.size());
    }
    long count = 0;
    for (; rows.next(); count++) {
      for (Column column : columns) {
        String value = column.read(rows);
        writeField(
            value != null && column.kind() == Column.Kind.TEXT ? asText(value) : value,
            column.position() == columns.size());
      }
    }
    return count;
  }

  private String asText(String text) {
    return guardsFormulas ? SpreadsheetText.of(text) : text;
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
