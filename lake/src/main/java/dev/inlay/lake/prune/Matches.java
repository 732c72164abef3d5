package dev.inlay.lake.prune;

import dev.inlay.engine.condition.Range;
import dev.inlay.lake.format.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The only rows that can pass, as an index found them. They must still be checked.
 *
 * @param rows rising
 * @param answered the scan's columns that were looked up. No other evidence on them can add much.
 */
public record Matches(long[] rows, BitSet answered) {
  private static final int MAX_RANGES = 1024;

  /** The rows from one up to another, counted from the first of those. */
  public Matches within(long from, long to) {
    long[] own = Arrays.copyOfRange(rows, indexOf(from), indexOf(to));
    for (int i = 0; i < own.length; i++) {
      own[i] -= from;
    }
    return new Matches(own, answered);
  }

  /** A bounded number of ranges that hold them all. There must be a row. */
  public List<Range> ranges() {
    long gap = (rows[rows.length - 1] - rows[0]) / MAX_RANGES + 1;
    List<Range> ranges = new ArrayList<>();
    int first = 0;
    for (int i = 1; i <= rows.length; i++) {
      if (i == rows.length || rows[i] - rows[i - 1] > gap) {
        ranges.add(RowGroupPruner.rows(rows[first], rows[i - 1] + 1));
        first = i;
      }
    }
    return ranges;
  }

  /**
   * The first of them from one row up to another, with those in the {@code span} that it starts.
   */
  public @Nullable Selection select(long from, long to, int span) {
    int first = indexOf(from);
    if (first == rows.length || rows[first] >= to) {
      return null;
    }
    long base = rows[first];
    int[] offsets = new int[indexOf(Math.min(to, base + span)) - first];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = (int) (rows[first + i] - base);
    }
    return new Selection(base, offsets, offsets.length);
  }

  private int indexOf(long row) {
    int found = Arrays.binarySearch(rows, row);
    return found < 0 ? -found - 1 : found;
  }
}
