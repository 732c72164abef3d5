package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.csv.Grid.Row;
import dev.inlay.lake.text.value.Convention;
import dev.inlay.lake.text.value.Guess;
import java.util.List;

/**
 * Tells a program's file from a spreadsheet's, by its head. A row of only separators is a row of
 * NULLs in the first, and space between rows in the second.
 */
final class Origin {
  private Origin() {}

  static boolean isProgram(Outline outline, Guesses values) {
    Grid grid = outline.grid();
    return !grid.rows().isEmpty()
        && isBareTable(outline)
        && grid.dialect().separator() != ';'
        && !grid.hasBlankLines()
        && !(grid.head().isWhole() && grid.lastBlankRows() > 1)
        && values.columns().stream().noneMatch(Origin::isLocal)
        && grid.rows(1, Outline.ROWS_BELOW).stream().noneMatch(Origin::hasCapitalTruth);
  }

  /** Nothing is above or beside it, not even a byte order mark or a carriage return. */
  private static boolean isBareTable(Outline outline) {
    Row first = outline.grid().rows().get(outline.titles());
    byte[] bytes = outline.grid().head().bytes();
    return first.start == 0
        && first.count() == outline.width()
        && bytes[first.end - 1] == '\n'
        && bytes[first.end - 2] != '\r'
        && !outline.isPadded();
  }

  private static boolean isLocal(Guess column) {
    return !column.isText() && (column.hasDates() || column.shown() == Convention.EUROPEAN);
  }

  private static boolean hasCapitalTruth(Row row) {
    return row.columns().mapToObj(row::text).anyMatch(List.of("TRUE", "FALSE")::contains);
  }
}
