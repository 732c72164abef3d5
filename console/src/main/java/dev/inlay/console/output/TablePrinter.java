package dev.inlay.console.output;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Aligned columns for people to read. */
final class TablePrinter implements Printer {
  /** Widths come from a page of rows, so that a large result streams. */
  private static final int PAGE_ROWS = 1000;

  private final Writer out;
  private boolean printedBefore;

  TablePrinter(Writer out) {
    this.out = out;
  }

  @Override
  public void print(ResultSet rows) throws SQLException, IOException {
    if (printedBefore) {
      out.write('\n');
    }
    printedBefore = true;
    List<Column> columns = Column.of(rows);
    String[] labels =
        columns.stream().map(column -> TerminalText.escape(column.label())).toArray(String[]::new);
    int[] widths = Arrays.stream(labels).mapToInt(TerminalText::width).toArray();
    long count = 0;
    List<String[]> page;
    do {
      page = readPage(rows, columns);
      // When a later page needs more room, the header shows where the columns have moved to.
      if (widen(widths, page) || count == 0) {
        writeRow(labels, columns, widths);
        out.write(
            Arrays.stream(widths)
                .mapToObj("-"::repeat)
                .collect(Collectors.joining("-+-", "", "\n")));
      }
      for (String[] cells : page) {
        writeRow(cells, columns, widths);
      }
      count += page.size();
    } while (page.size() == PAGE_ROWS);
    out.write(count == 1 ? "(1 row)\n" : "(" + count + " rows)\n");
  }

  private static List<String[]> readPage(ResultSet rows, List<Column> columns) throws SQLException {
    List<String[]> page = new ArrayList<>();
    while (page.size() < PAGE_ROWS && rows.next()) {
      String[] cells = new String[columns.size()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = TerminalText.escape(requireNonNullElse(columns.get(i).read(rows), "NULL"));
      }
      page.add(cells);
    }
    return page;
  }

  private static boolean widen(int[] widths, List<String[]> page) {
    int[] before = widths.clone();
    for (String[] cells : page) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], TerminalText.width(cells[i]));
      }
    }
    return !Arrays.equals(before, widths);
  }

  private void writeRow(String[] cells, List<Column> columns, int[] widths) throws IOException {
    for (int i = 0; i < cells.length; i++) {
      String padding = " ".repeat(widths[i] - TerminalText.width(cells[i]));
      boolean last = i == cells.length - 1;
      if (columns.get(i).kind() == Column.Kind.NUMBER) {
        out.append(padding).append(cells[i]);
      } else {
        out.append(cells[i]).append(last ? "" : padding);
      }
      out.write(last ? "\n" : " | ");
    }
  }
}
