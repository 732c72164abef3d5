package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.Chunk;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Warns of a last row that seems to sum up the others. It is still read, since it may be data. */
final class Totals {
  private static final int LONGEST_LABEL = 24;

  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)(?:(?:grand )?total[es]?|total g[eé]n[eé]ral|sum|summe|gesamt(?:summe|ergebnis)?|totaal) ?:?");

  private Totals() {}

  static void warn(CsvRecords records, Chunk chunk, int separator) {
    int last = (int) records.rows() - 1;
    if (last < 1) {
      return;
    }
    String label = label(records, last, chunk, separator);
    if (LABEL.matcher(label).matches()
        && mayEndFile(chunk)
        && IntStream.range(0, last)
            .noneMatch(row -> label(records, row, chunk, separator).equals(label))) {
      chunk
          .context()
          .warnings()
          .add(
              "The last row of %s starts with '%s', and is read as data. If it holds totals, leave it out with WHERE"
                  .formatted(chunk.text().file().path(), label));
    }
  }

  private static boolean mayEndFile(Chunk chunk) {
    return !chunk.text().isAddressable()
        || chunk.offsetOf(chunk.length() - 1) >= chunk.text().file().size() - 1;
  }

  /** The first field that is not empty, or nothing if it is long or the last. */
  private static String label(CsvRecords records, int row, Chunk chunk, int separator) {
    int start = records.start(row);
    while (start < records.end(row) && chunk.bytes()[start] == separator) {
      start++;
    }
    int limit = Math.min(records.end(row), start + LONGEST_LABEL);
    int end = Words.find(chunk.bytes(), start, limit, separator, separator);
    Cell cell = records.cell();
    return separator != Dialect.NONE && end < limit && cell.load(start, end, false)
        ? cell.text()
        : "";
  }
}
