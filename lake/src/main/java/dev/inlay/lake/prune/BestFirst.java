package dev.inlay.lake.prune;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.Values;
import dev.inlay.lake.format.ColumnFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders row groups for a top-N, so that the first few usually rule out all the others. */
public final class BestFirst {
  private final TopRows top;

  /** A candidate with the first and last value that it may have, in the order of the query. */
  private record Ranked(
      Candidate candidate, ColumnFacts facts, @Nullable Object best, @Nullable Object worst) {}

  public BestFirst(TopRows top) {
    this.top = top;
  }

  /** Sorts the candidates, and tightens the bound as far as their statistics alone allow. */
  public List<Candidate> arrange(List<Candidate> candidates) {
    List<Ranked> ranked = new ArrayList<>(candidates.stream().map(this::rank).toList());
    tighten(ranked);
    ranked.sort(Comparator.comparingInt(this::tier).thenComparing(Ranked::best, this::compare));
    return ranked.stream().map(Ranked::candidate).toList();
  }

  /** Whether a candidate can still have a row among the first. */
  public boolean contends(Candidate candidate) {
    return top.contenders().judge(candidate.facts(top.column()).possible()) != Verdict.NO_ROWS;
  }

  private Ranked rank(Candidate candidate) {
    ColumnFacts facts = candidate.facts(top.column());
    return top.descending()
        ? new Ranked(candidate, facts, facts.highest(), facts.lowest())
        : new Ranked(candidate, facts, facts.lowest(), facts.highest());
  }

  /**
   * Groups that could hold the very first row go first, and those with only trailing NULLs last.
   */
  private int tier(Ranked ranked) {
    ValueSet possible = ranked.facts().possible();
    if (top.nullsFirst() && possible.hasNull()) {
      return 0;
    }
    if (possible.ranges().isEmpty()) {
      return 2;
    }
    return ranked.best() == null ? 0 : 1;
  }

  /**
   * Once groups whose rows all pass add up to enough rows, the worst of their values is a bound.
   */
  private void tighten(List<Ranked> ranked) {
    List<Ranked> certain =
        ranked.stream()
            .filter(
                each ->
                    each.candidate().filter().keepsAll()
                        && each.worst() != null
                        && each.facts().nullCount() != ColumnFacts.UNKNOWN_COUNT)
            .sorted(Comparator.comparing(Ranked::worst, this::compare))
            .toList();
    long rows = 0;
    for (Ranked each : certain) {
      rows += each.candidate().rows() - (top.nullsFirst() ? 0 : each.facts().nullCount());
      if (rows >= top.count()) {
        top.tighten(each.worst());
        return;
      }
    }
  }

  private int compare(@Nullable Object left, @Nullable Object right) {
    return top.descending() ? Values.compare(right, left) : Values.compare(left, right);
  }
}
