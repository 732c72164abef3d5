package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.csv.Grid.Row;
import dev.inlay.lake.text.value.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Where a grid's titles end, whether a header follows them, and how many columns there are. */
final class Outline {
  private static final int MAX_TITLES = 40;

  /** The rows that a possible header is compared with. */
  static final int ROWS_BELOW = 20;

  private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

  private final Grid grid;
  private final List<Row> rows;
  private final CsvOptions options;

  /** The first row that is no title. */
  private final int top;

  private final boolean hasHeader;

  Outline(Grid grid, CsvOptions options) {
    this.grid = grid;
    this.rows = grid.rows();
    this.options = options;
    boolean seeksTitles = options.guesses() && options.skip() == null;
    this.top = seeksTitles ? countTitles() : 0;
    Boolean stated = options.header();
    this.hasHeader =
        !rows.isEmpty() && (stated == null ? options.guesses() && seemsHeader() : stated);
  }

  Grid grid() {
    return grid;
  }

  int titles() {
    return top;
  }

  /** Whether the head was long enough to show a header and a record. */
  boolean isComplete() {
    return rows.size() >= top + 2;
  }

  /** Whether the header differs in kind from the values below it, and is not just assumed. */
  boolean hasClearHeader() {
    return !rows.isEmpty() && isClearHeader(top);
  }

  /** Empty if there is none. */
  List<String> header() {
    return hasHeader ? rows.get(top).columns().mapToObj(rows.get(top)::text).toList() : List.of();
  }

  /** The offset of the first record. */
  int start() {
    if (hasHeader) {
      return rows.get(top).end;
    }
    return top == 0 ? grid.head().from() : rows.get(top).start;
  }

  /** Without the empty columns that trailing separators make. */
  int width() {
    if (rows.isEmpty()) {
      return options.columns().width(0);
    }
    List<Row> table = rows.subList(top, rows.size());
    int used = table.stream().mapToInt(row -> row.used).max().orElse(0);
    int first = rows.get(top).count();
    int width;
    if (options.padsWithNulls()) {
      width = used;
    } else {
      // Without names, nothing says that a column which starts empty stays so.
      width = hasHeader || grid.head().isWhole() ? Math.min(first, used) : first;
    }
    return options.columns().width(Math.max(1, width));
  }

  /** Whether a space follows every separator, except perhaps before a quote. */
  boolean isPadded() {
    List<Row> table = grid.rows(top, ROWS_BELOW);
    return options.guesses()
        && table.stream().anyMatch(row -> row.columns().skip(1).anyMatch(row::startsWithSpace))
        && table.stream()
            .allMatch(
                row ->
                    row.columns()
                        .skip(1)
                        .allMatch(
                            i -> row.isEmpty(i) || row.isQuoted(i) || row.startsWithSpace(i)));
  }

  private int countTitles() {
    int last = Math.min(rows.size() - 1, MAX_TITLES);
    for (int row = 1; row <= last && !Boolean.FALSE.equals(options.header()); row++) {
      if (areTitlesAbove(row) && isClearHeader(row)) {
        return row;
      }
    }
    // With less to go by, only a lone text is a title. Padded, it might also be a sparse record.
    int titles = 0;
    while (titles < last && grid.usualCount() > 1 && isLoneText(titles)) {
      titles++;
    }
    boolean areUnpadded =
        rows.stream().limit(titles).allMatch(row -> row.count() < grid.usualCount());
    boolean namesFollow =
        titles > 0
            && !Boolean.FALSE.equals(options.header())
            && rows.get(titles).filled > 1
            && rows.get(titles).isAllText();
    return namesFollow || (areUnpadded && !options.padsWithNulls()) ? titles : 0;
  }

  private boolean isLoneText(int index) {
    Row row = rows.get(index);
    boolean standsApart = row.count() < grid.usualCount() && rows.get(index + 1).followsBlank;
    return (row.used == 1 || standsApart) && row.kind(0) == Kind.TEXT;
  }

  private boolean areTitlesAbove(int index) {
    Row header = rows.get(index);
    if (grid.usualCount() == 1) {
      // An empty line may be a NULL here, so the first line must look unlike a name.
      return header.followsBlank && rows.get(0).text(0).contains(" ");
    }
    if (header.used > grid.usualCount() || header.filled < 2) {
      return false;
    }
    for (Row row : rows.subList(0, index)) {
      boolean fillsTable = row.filled >= header.filled && row.used <= grid.usualCount();
      boolean isSetApart = header.followsBlank && index < ROWS_BELOW && row.kind(0) == Kind.TEXT;
      if (fillsTable && !isSetApart && !row.text(0).startsWith("#")) {
        return false;
      }
    }
    return true;
  }

  private boolean isClearHeader(int index) {
    Row row = rows.get(index);
    return (row.isAllText() && differsFromValues(index)) || namesYears(index);
  }

  private boolean seemsHeader() {
    Row first = rows.get(top);
    StatedColumns stated = options.columns();
    if (stated.complete() && !stated.names().isEmpty()) {
      return first.text(0).equalsIgnoreCase(stated.names().get(0)) || differsFromValues(top);
    }
    return differsFromValues(top)
        || namesYears(top)
        || namesPositions(first)
        || quotesNames()
        || first.columns().noneMatch(this::isLikeValues);
  }

  /** As in {@code region,"1","2"} over bare numbers: each value in it is quoted without need. */
  private boolean quotesNames() {
    Row first = rows.get(top);
    List<Row> below = grid.rows(top + 1, ROWS_BELOW);
    int[] values = first.columns().filter(this::isLikeValues).toArray();
    return !below.isEmpty()
        && Arrays.stream(values)
            .allMatch(
                column ->
                    first.isQuoted(column)
                        && first.text(column).indexOf(grid.dialect().separator()) < 0
                        && below.stream().noneMatch(row -> row.isQuoted(column)));
  }

  /** Whether some cell stands over values that are all of another kind, and no text. */
  private boolean differsFromValues(int index) {
    Row row = rows.get(index);
    return row.columns()
        .anyMatch(
            column -> {
              List<Kind> below = kindsBelow(index, column);
              return !row.isEmpty(column)
                  && !below.isEmpty()
                  && !below.contains(Kind.TEXT)
                  && !below.contains(row.kind(column));
            });
  }

  /** Whether the top cell is no text, and of the kind of most below it. */
  private boolean isLikeValues(int column) {
    Kind kind = rows.get(top).kind(column);
    if (kind == null || kind == Kind.TEXT) {
      return false;
    }
    List<Kind> below = kindsBelow(top, column);
    return 2 * Collections.frequency(below, kind) >= below.size();
  }

  private List<Kind> kindsBelow(int index, int column) {
    List<Kind> kinds = new ArrayList<>();
    for (Row row : grid.rows(index + 1, ROWS_BELOW)) {
      Kind kind = row.kind(column);
      if (kind != null) {
        kinds.add(kind);
      }
    }
    return kinds;
  }

  /** As in "country,2019,2020", over values that are no years. */
  private boolean namesYears(int index) {
    Row row = rows.get(index);
    int[] numbers =
        row.columns().filter(i -> !row.isEmpty(i) && row.kind(i) != Kind.TEXT).toArray();
    return numbers.length > 1
        && index + 1 < rows.size()
        && Arrays.stream(numbers).allMatch(i -> isYear(row, i) && !isYear(rows.get(index + 1), i));
  }

  private static boolean isYear(Row row, int column) {
    return YEAR.matcher(row.text(column)).matches();
  }

  /** As in ",0,1,2", which pandas writes. */
  private static boolean namesPositions(Row row) {
    return row.count() > 2
        && row.columns().allMatch(i -> row.text(i).equals(i == 0 ? "" : Integer.toString(i - 1)));
  }
}
