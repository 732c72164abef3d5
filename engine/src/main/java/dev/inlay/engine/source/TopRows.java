package dev.inlay.engine.source;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells a scan that only the first {@code count} rows of some order will be kept. The scan visits
 * the most promising rows first, and may leave out any row that sorts strictly after {@code count}
 * others by this column, which is the first sort key.
 */
public final class TopRows {
  private final int column;
  private final boolean descending;
  private final boolean nullsFirst;
  private final long count;
  private volatile ValueSet contenders = ValueSet.ALL;

  /** {@code column} is a position in {@link ScanRequest#columns}, and is not nested. */
  public TopRows(int column, boolean descending, boolean nullsFirst, long count) {
    this.column = column;
    this.descending = descending;
    this.nullsFirst = nullsFirst;
    this.count = count;
  }

  public int column() {
    return column;
  }

  public boolean descending() {
    return descending;
  }

  public boolean nullsFirst() {
    return nullsFirst;
  }

  public long count() {
    return count;
  }

  /** The values that can still be among the first rows. The set only shrinks. */
  public ValueSet contenders() {
    return contenders;
  }

  /** Reports that {@code count} rows are known to sort at or before this value. */
  public synchronized void tighten(@Nullable Object bound) {
    ValueSet upToBound;
    if (bound == null) {
      upToBound = nullsFirst ? ValueSet.ONLY_NULL : ValueSet.ALL;
    } else {
      upToBound =
          ValueSet.of(descending ? Range.above(bound, true) : Range.below(bound, true))
              .withNull(nullsFirst);
    }
    contenders = contenders.intersect(upToBound);
  }
}
