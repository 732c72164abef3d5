package dev.inlay.lake.prune;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.PageFacts;
import java.util.List;

/**
 * Asks the evidence that costs a read, cheapest first, about what a row group's statistics left
 * open: bloom filters, dictionaries, and then the page index.
 */
public final class RowGroupPruner {
  private final Candidate candidate;
  private final OpenRowGroup group;
  private final Counters counters;

  /** Judges a column's values by the entries of its dictionary. */
  public interface DictionaryJudge {
    Verdict judge(int column, ValueSet wanted, Vector dictionary);
  }

  /**
   * What to read of a row group.
   *
   * @param rows row numbers, as ranges that include their start and not their end
   */
  public record Read(Condition condition, List<Range> rows) {
    private static final Read NOTHING = new Read(Condition.never(), List.of());
  }

  public RowGroupPruner(Candidate candidate, OpenRowGroup group, Counters counters) {
    this.candidate = candidate;
    this.group = group;
    this.counters = counters;
  }

  /** {@code hint} may rule out more pages, but the rows need not be checked against it. */
  public Read prune(DictionaryJudge dictionaries, Condition hint) {
    Condition condition = candidate.narrowBy(group);
    if (condition.isNever()) {
      return skip(Counter.ROW_GROUPS_SKIPPED_BY_BLOOM);
    }
    condition =
        condition.narrow(
            (column, wanted) -> {
              Vector dictionary =
                  candidate.isAnswered(column)
                      ? null
                      : candidate.columns().get(column).dictionary(group);
              return dictionary == null
                  ? Verdict.UNKNOWN
                  : dictionaries.judge(column, wanted, dictionary);
            });
    if (condition.isNever()) {
      return skip(Counter.ROW_GROUPS_SKIPPED_BY_DICTIONARY);
    }
    ValueSet rows = askPages(condition).intersect(askPages(hint));
    if (candidate.matches() != null) {
      rows = rows.intersect(ValueSet.of(candidate.possibleRows(), false));
    }
    return rows.isEmpty()
        ? skip(Counter.ROW_GROUPS_SKIPPED_BY_STATS)
        : new Read(condition, rows.ranges());
  }

  private Read skip(Counter reason) {
    counters.add(reason, 1);
    return Read.NOTHING;
  }

  /** The numbers of the rows that lie in pages which may match. */
  private ValueSet askPages(Condition condition) {
    if (condition instanceof Condition.AnyOf any) {
      return any.parts().stream().map(this::askPages).reduce(ValueSet.NONE, ValueSet::union);
    }
    ValueSet everyRow = ValueSet.of(rows(0, candidate.rows()));
    if (!(condition instanceof Condition.Within leaf)) {
      return condition.conjuncts().stream()
          .map(this::askPages)
          .reduce(everyRow, ValueSet::intersect);
    }
    List<PageFacts> pages =
        candidate.isAnswered(leaf.column())
            ? List.of()
            : candidate.columns().get(leaf.column()).pages(group);
    if (pages.isEmpty()) {
      return everyRow;
    }
    return ValueSet.of(
        pages.stream()
            .filter(page -> leaf.values().judge(page.possible()) != Verdict.NO_ROWS)
            .map(page -> rows(page.from(), page.to()))
            .toList(),
        false);
  }

  /** The row numbers from one up to another. */
  public static Range rows(long from, long to) {
    return new Range(from, true, to, false);
  }
}
