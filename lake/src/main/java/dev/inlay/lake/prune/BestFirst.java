package dev.inlay.lake.prune;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.Values;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.PageFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders row groups for a top-N, so that the first few usually rule out all the others. */
public final class BestFirst {
  private final TopRows top;

  /** A candidate with the first value that it may have, in the order of the query. */
  private record Ranked(Prospect candidate, ColumnFacts facts, @Nullable Object best) {}

  /** Rows that all pass, and of which none sorts after {@code worst}. */
  private record Certain(long rows, Object worst) {}

  public BestFirst(TopRows top) {
    this.top = top;
  }

  /** Sorts the candidates, and tightens the bound as far as their statistics alone allow. */
  public List<Prospect> arrange(List<Prospect> candidates) {
    List<Ranked> ranked = new ArrayList<>(candidates.stream().map(this::rank).toList());
    tighten(certain(ranked));
    ranked.sort(Comparator.comparingInt(this::tier).thenComparing(Ranked::best, this::compare));
    return ranked.stream().map(Ranked::candidate).toList();
  }

  /** Whether a candidate can still have a row among the first. */
  public boolean contends(Prospect candidate) {
    return top.contenders().judge(candidate.facts(top.column()).possible()) != Verdict.NO_ROWS;
  }

  /** Tightens the bound by the pages of the key, in a row group whose rows all pass. */
  public void tightenBy(List<PageFacts> pages) {
    List<Certain> certain = new ArrayList<>();
    for (PageFacts page : pages) {
      Object worst = worst(new ColumnFacts(page.possible(), ColumnFacts.UNKNOWN_COUNT, false));
      if (worst != null && (top.nullsFirst() || !page.possible().hasNull())) {
        certain.add(new Certain(page.to() - page.from(), worst));
      }
    }
    tighten(certain);
  }

  private @Nullable Object worst(ColumnFacts facts) {
    return top.descending() ? facts.lowest() : facts.highest();
  }

  private Ranked rank(Prospect candidate) {
    ColumnFacts facts = candidate.facts(top.column());
    return new Ranked(candidate, facts, top.descending() ? facts.highest() : facts.lowest());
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

  private List<Certain> certain(List<Ranked> ranked) {
    List<Certain> certain = new ArrayList<>();
    for (Ranked each : ranked) {
      Object worst = worst(each.facts());
      long nulls = each.facts().nullCount();
      if (each.candidate() instanceof Candidate group
          && group.filter().keepsAll()
          && worst != null
          && nulls != ColumnFacts.UNKNOWN_COUNT) {
        certain.add(new Certain(group.rows() - (top.nullsFirst() ? 0 : nulls), worst));
      }
    }
    return certain;
  }

  /** Once such rows add up to enough, the worst of their values is a bound. */
  private void tighten(List<Certain> certain) {
    certain.sort((left, right) -> compare(left.worst(), right.worst()));
    long rows = 0;
    for (Certain each : certain) {
      rows += each.rows();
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
