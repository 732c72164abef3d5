package dev.inlay.lake.text.csv;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.text.Sample;
import dev.inlay.lake.text.value.Kind;
import dev.inlay.lake.text.value.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of a head that are not blank, as one dialect cuts them. */
final class Grid {
  /** More than fit in a head that has not grown. */
  private static final int MAX_ROWS = Sample.HEAD_BYTES;

  private final Head head;
  private final Dialect dialect;
  private final Spelling spelling;
  private final Cell cell;
  private final List<Row> rows = new ArrayList<>();
  private final int usualCount;
  private int flaws;
  private boolean hasBlankLines;
  private int lastBlankRows;
  private int unclosedQuote = Integer.MAX_VALUE;

  /** One record. Its cells are read without the spaces around them, and only when asked for. */
  final class Row {
    final int start;
    final int end;
    final boolean followsBlank;

    /** How many cells are not empty, and how many there are up to the last of those. */
    final int filled;

    final int used;

    private final int[] starts;
    private final @Nullable Kind[] kinds;

    private Row(Splitter record, boolean followsBlank) {
      this.start = record.start();
      this.end = record.end();
      this.followsBlank = followsBlank;
      int count = (int) Math.min(record.count(), Limit.COLUMNS.most() + 1);
      this.starts = new int[count + 1];
      this.kinds = new Kind[count];
      Arrays.setAll(starts, record::start);
      int found = 0;
      int last = 0;
      for (int column = 0; column < count; column++) {
        if (!isEmpty(column)) {
          found++;
          last = column + 1;
        }
      }
      this.filled = found;
      this.used = last;
    }

    int count() {
      return kinds.length;
    }

    boolean isEmpty(int column) {
      return column >= count() || !cell.load(starts[column], starts[column + 1] - 1, false);
    }

    String text(int column) {
      return isEmpty(column) ? "" : cell.text().strip();
    }

    boolean isQuoted(int column) {
      return !isEmpty(column) && cell.isQuoted();
    }

    boolean startsWithSpace(int column) {
      return !isEmpty(column) && head.bytes()[starts[column]] == ' ';
    }

    /** Null for an empty cell. */
    @Nullable Kind kind(int column) {
      if (column < count() && kinds[column] == null && !isEmpty(column)) {
        kinds[column] = spelling.kindOf(text(column));
      }
      return column < count() ? kinds[column] : null;
    }

    boolean isAllText() {
      return columns().allMatch(column -> isEmpty(column) || kind(column) == Kind.TEXT);
    }

    IntStream columns() {
      return IntStream.range(0, count());
    }
  }

  Grid(Head head, Dialect dialect, CsvOptions options) {
    this.head = head;
    this.dialect = dialect;
    this.spelling = options.spelling();
    Splitter records = new Splitter(dialect, head.bytes(), head.from(), head.to(), head.isWhole());
    Notation notation = new Notation(dialect, false, head.charset(), options.nulls());
    this.cell = new Cell(notation, head.bytes(), records.isAscii());
    for (boolean afterBlank = false; rows.size() < MAX_ROWS && records.next(); ) {
      boolean isBlank = records.isBlankFrom(0);
      if (!isBlank) {
        rows.add(new Row(records, afterBlank));
        flaws += records.hasStrayText() || records.unclosedQuote() >= 0 ? 1 : 0;
      }
      if (records.unclosedQuote() >= 0) {
        unclosedQuote = Math.min(unclosedQuote, records.unclosedQuote());
      }
      afterBlank = isBlank;
      hasBlankLines |= isBlank && records.count() == 1;
      lastBlankRows = isBlank ? lastBlankRows + 1 : 0;
    }
    this.usualCount = commonestCount(rows.subList(plainTitles(), rows.size()));
  }

  /** Lines without a separator above the start of a table, whose records they may outnumber. */
  private int plainTitles() {
    int titles = (int) rows.stream().takeWhile(row -> row.count() == 1).count();
    if (titles == 0 || titles + 1 >= rows.size()) {
      return 0;
    }
    Row first = rows.get(titles);
    Row second = rows.get(titles + 1);
    boolean startsTable = first.followsBlank || (first.isAllText() && !second.isAllText());
    return startsTable && first.count() == second.count() ? titles : 0;
  }

  private static int commonestCount(List<Row> table) {
    Map<Integer, Integer> counts = new HashMap<>();
    table.forEach(row -> counts.merge(row.count(), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  Head head() {
    return head;
  }

  Dialect dialect() {
    return dialect;
  }

  List<Row> rows() {
    return rows;
  }

  /** Up to so many rows, from one on. */
  List<Row> rows(int from, int most) {
    return rows.subList(Math.min(from, rows.size()), Math.min(from + most, rows.size()));
  }

  /** The number of fields that most rows have. */
  int usualCount() {
    return usualCount;
  }

  /** How many rows have a quote that is not closed at the end of its field. */
  int flaws() {
    return flaws;
  }

  /** Whether some line is blank and has no separator either. */
  boolean hasBlankLines() {
    return hasBlankLines;
  }

  /** How many blank records follow the last row. */
  int lastBlankRows() {
    return lastBlankRows;
  }

  /** The place of the first quote that is not properly closed, or a place past all. */
  int unclosedQuote() {
    return unclosedQuote;
  }

  /** How many rows have an unusual number of fields. */
  long misfits() {
    return rows.stream().filter(row -> row.count() != usualCount).count();
  }
}
