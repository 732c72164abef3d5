package dev.inlay.engine.condition;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of the boxed values of one column, with or without NULL. It says both what a query wants
 * and what a folder, row group or page may hold.
 *
 * @param ranges in order, apart from each other and not empty, as {@link #of} leaves them
 */
public record ValueSet(List<Range> ranges, boolean hasNull) {
  public static final ValueSet NONE = new ValueSet(List.of(), false);
  public static final ValueSet ONLY_NULL = new ValueSet(List.of(), true);
  public static final ValueSet NOT_NULL = new ValueSet(List.of(Range.ALL), false);
  public static final ValueSet ALL = new ValueSet(List.of(Range.ALL), true);

  public static ValueSet of(Range range) {
    return range.isEmpty() ? NONE : new ValueSet(List.of(range), false);
  }

  /** The union of any ranges. */
  public static ValueSet of(Collection<Range> ranges, boolean hasNull) {
    List<Range> sorted = new ArrayList<>(ranges);
    sorted.removeIf(Range::isEmpty);
    sorted.sort(Range::compareStarts);
    List<Range> merged = new ArrayList<>();
    for (Range range : sorted) {
      int last = merged.size() - 1;
      if (last < 0 || !merged.get(last).reaches(range)) {
        merged.add(range);
      } else if (merged.get(last).compareEnds(range) < 0) {
        merged.set(last, merged.get(last).through(range));
      }
    }
    return new ValueSet(List.copyOf(merged), hasNull);
  }

  public static ValueSet only(@Nullable Object value) {
    return value == null ? ONLY_NULL : of(Range.point(value));
  }

  public boolean isEmpty() {
    return ranges.isEmpty() && !hasNull;
  }

  /** Whether this is a finite list of values, which a bloom filter can be asked about. */
  public boolean isPoints() {
    return ranges.stream().allMatch(Range::isPoint);
  }

  public ValueSet withNull(boolean included) {
    return included == hasNull ? this : new ValueSet(ranges, included);
  }

  public ValueSet union(ValueSet other) {
    List<Range> both = new ArrayList<>(ranges);
    both.addAll(other.ranges);
    return of(both, hasNull || other.hasNull);
  }

  public ValueSet intersect(ValueSet other) {
    List<Range> shared = new ArrayList<>();
    for (Range theirs : other.ranges) {
      for (int i = firstNotBefore(theirs);
          i < ranges.size() && !theirs.endsBefore(ranges.get(i));
          i++) {
        Range ours = ranges.get(i);
        Range laterStart = ours.compareStarts(theirs) > 0 ? ours : theirs;
        shared.add(laterStart.through(ours.compareEnds(theirs) < 0 ? ours : theirs));
      }
    }
    return new ValueSet(List.copyOf(shared), hasNull && other.hasNull);
  }

  /** Every other value, and NULL exactly if this set lacks it. */
  public ValueSet complement() {
    List<Range> gaps = new ArrayList<>();
    Object low = null;
    boolean lowInclusive = false;
    for (Range range : ranges) {
      if (range.low() != null) {
        gaps.add(new Range(low, lowInclusive, range.low(), !range.lowInclusive()));
      }
      low = range.high();
      lowInclusive = !range.highInclusive();
    }
    if (ranges.isEmpty() || low != null) {
      gaps.add(new Range(low, lowInclusive, null, false));
    }
    return new ValueSet(List.copyOf(gaps), !hasNull);
  }

  public boolean contains(@Nullable Object value) {
    return judge(only(value)) == Verdict.ALL_ROWS;
  }

  /** What follows for rows whose values are known to lie within {@code possible}. */
  public Verdict judge(ValueSet possible) {
    boolean some = hasNull && possible.hasNull;
    boolean all = hasNull || !possible.hasNull;
    for (Range range : possible.ranges) {
      int at = firstNotBefore(range);
      if (at < ranges.size() && !range.endsBefore(ranges.get(at))) {
        some = true;
        all &= ranges.get(at).compareStarts(range) <= 0 && ranges.get(at).compareEnds(range) >= 0;
      } else {
        all = false;
      }
    }
    if (!some) {
      return Verdict.NO_ROWS;
    }
    return all ? Verdict.ALL_ROWS : Verdict.UNKNOWN;
  }

  private int firstNotBefore(Range range) {
    int from = 0;
    int to = ranges.size();
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (ranges.get(middle).endsBefore(range)) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }
}
