package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.csv.Grid.Row;
import dev.inlay.lake.text.value.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Tries the separators and kinds of quoting on a head, and picks what makes the best table. */
final class Dialects {
  /** Of two that do equally well, the first wins: text holds commas more often than tabs. */
  private static final String SEPARATORS = "\t;,|";

  private static final int ROWS_SCORED = 100;
  private static final int POINTS_FOR_FITTING = 2;
  private static final int POINTS_FOR_HEADER = 4;

  private final Head head;
  private final CsvOptions options;
  private final int usual;

  /**
   * @param usual the separator that the file's extension suggests
   */
  Dialects(Head head, CsvOptions options, int usual) {
    this.head = head;
    this.options = options;
    this.usual = usual;
  }

  Outline with(int separator) {
    return new Outline(quoted(separator), options);
  }

  Outline best() {
    List<Outline> tables =
        SEPARATORS
            .chars()
            .filter(head::contains)
            .mapToObj(this::with)
            .filter(this::hasColumns)
            .toList();
    if (tables.size() == 1) {
      return tables.get(0);
    }
    return tables.stream()
        .max(Comparator.comparingInt(this::score))
        .orElseGet(() -> with(options.columns().width(1) > 1 ? usual : Dialect.NONE));
  }

  /** False if the separator seems to be part of the values of a single column. */
  private boolean hasColumns(Outline outline) {
    Grid grid = outline.grid();
    if (grid.rows().isEmpty()) {
      return head.isWhole();
    }
    Row first = grid.rows().get(0);
    if (grid.usualCount() == 1) {
      return first.count() > 1 && !first.startsWithSpace(1);
    }
    if (first.count() > 1 || outline.hasClearHeader() || options.columns().width(1) > 1) {
      return true;
    }
    List<Row> rest = grid.rows(1, ROWS_SCORED);
    if (rest.stream().allMatch(this::isOneNumber)) {
      return false;
    }
    if (rest.stream().anyMatch(row -> row.followsBlank && row.count() > 1)
        && first.text(0).contains(" ")) {
      return true;
    }
    boolean isRegular =
        grid.rows(outline.titles(), ROWS_SCORED).stream().allMatch(row -> row.count() > 1);
    boolean mayBeTitle = grid.dialect().separator() == usual || first.text(0).contains(" ");
    return isRegular && mayBeTitle && !outline.isPadded();
  }

  private boolean isOneNumber(Row row) {
    String line =
        new String(head.bytes(), row.start, row.end - row.start, StandardCharsets.UTF_8).strip();
    return options.spelling().kindOf(line) == Kind.NUMBER;
  }

  /** Rows count if they fit the table, and more if their text holds no other separator. */
  private int score(Outline outline) {
    Grid grid = outline.grid();
    int score = outline.hasClearHeader() ? POINTS_FOR_HEADER : 0;
    for (Row row : grid.rows(outline.titles(), ROWS_SCORED - outline.titles())) {
      if (row.count() == grid.usualCount() && row.count() > 1) {
        boolean isClean = row.columns().noneMatch(column -> seemsUncut(row, column));
        score += POINTS_FOR_FITTING + (isClean ? 1 : 0);
      }
    }
    return score - grid.flaws();
  }

  private static boolean seemsUncut(Row row, int column) {
    return !row.isQuoted(column)
        && row.text(column).chars().anyMatch(each -> SEPARATORS.indexOf(each) >= 0)
        && row.kind(column) == Kind.TEXT;
  }

  /** RFC 4180's quoting, unless another does clearly better. */
  private Grid quoted(int separator) {
    int quote = Objects.requireNonNullElse(options.quote(), (int) '"');
    Grid best = escaped(new Dialect(separator, quote, Dialect.NONE, options.comment()));
    if (options.quote() != null || !options.guesses()) {
      return best;
    }
    if (head.contains('\'')) {
      Grid single = escaped(best.dialect().withQuoting('\'', Dialect.NONE));
      // A pair of apostrophes that are lines apart would swallow the rows between them.
      boolean mendsRows =
          single.misfits() < best.misfits() && single.misfits() == 0 && !hasQuotedCells(best);
      if (single.flaws() == 0 && hasQuotedCells(single) && (mendsRows || quotesAllText(single))) {
        return single;
      }
    }
    if (separator == '\t' && best.flaws() > 0) {
      Grid bare = new Grid(head, best.dialect().withQuoting(Dialect.NONE, Dialect.NONE), options);
      return bare.misfits() <= best.misfits() && bare.rows().size() > best.rows().size()
          ? bare
          : best;
    }
    return best;
  }

  private Grid escaped(Dialect doubling) {
    int quote = doubling.quote();
    Integer escape = options.escape();
    if (escape != null) {
      return new Grid(
          head, doubling.withQuoting(quote, escape == quote ? Dialect.NONE : escape), options);
    }
    Grid doubled = new Grid(head, doubling, options);
    int first = head.find('\\', quote);
    if (!options.guesses() || first == head.to()) {
      return doubled;
    }
    Grid slashed = new Grid(head, doubling.withQuoting(quote, '\\'), options);
    boolean isBetter =
        slashed.flaws() + slashed.misfits() < doubled.flaws() + doubled.misfits()
            && slashed.rows().stream().anyMatch(row -> row.end > first);
    return isBetter ? slashed : doubled;
  }

  private static boolean hasQuotedCells(Grid grid) {
    return grid.rows().stream().anyMatch(row -> row.columns().anyMatch(row::isQuoted));
  }

  private static boolean quotesAllText(Grid grid) {
    return grid.rows(0, ROWS_SCORED).stream()
        .allMatch(row -> row.columns().allMatch(i -> row.isQuoted(i) || row.kind(i) != Kind.TEXT));
  }
}
