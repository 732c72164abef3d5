package dev.inlay.jdbc.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A test written as text, in paragraphs. A paragraph starts with a word that says what it is, and
 * lines that start with {@code --} are comments.
 *
 * <pre>
 * write  orders.parquet  (ROW_GROUP_SIZE 2048)     DuckDB writes the rows of the query below
 * SELECT ...
 *
 * keys  ;timezone=Asia/Tokyo                       the URL keys, from here on
 *
 * query                                            then a statement
 * SELECT ...
 * ----                                             then its rows, with | between cells
 * 1 | a
 * counters  files_read=1 row_groups_read=2         and optionally what sys.last_query must say
 *
 * fails                                            a statement, and part of its error message
 * SELECT ...
 * ----
 * no such column
 * </pre>
 */
record Script(List<Paragraph> paragraphs) {
  private static final String DIVIDER = "----";

  /** {@code argument} is the rest of the first line. */
  record Paragraph(String kind, String argument, String sql, List<String> expected) {}

  static Script read(Path file) throws IOException {
    List<Paragraph> paragraphs = new ArrayList<>();
    for (String text : Files.readString(file).split("\\R{2,}")) {
      List<String> lines =
          text.lines().filter(line -> line.equals(DIVIDER) || !line.startsWith("--")).toList();
      if (!lines.isEmpty()) {
        String[] head = (lines.get(0) + " ").split(" ", 2);
        int divider = lines.contains(DIVIDER) ? lines.indexOf(DIVIDER) : lines.size();
        paragraphs.add(
            new Paragraph(
                head[0],
                head[1].strip(),
                String.join("\n", lines.subList(1, divider)),
                lines.subList(Math.min(divider + 1, lines.size()), lines.size())));
      }
    }
    return new Script(paragraphs);
  }
}
