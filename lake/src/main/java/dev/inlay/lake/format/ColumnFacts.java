package dev.inlay.lake.format;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What can be trusted about one column in some rows.
 *
 * @param possible holds every value that occurs
 * @param nullCount how many rows are NULL, or {@link #UNKNOWN_COUNT}
 * @param exactBounds whether the lowest and the highest possible value both occur
 */
public record ColumnFacts(ValueSet possible, long nullCount, boolean exactBounds) {
  public static final long UNKNOWN_COUNT = -1;
  public static final ColumnFacts NONE = new ColumnFacts(ValueSet.ALL, UNKNOWN_COUNT, false);

  /** The facts of rows that all have the same value. */
  public static ColumnFacts constant(@Nullable Object value, long rows) {
    return new ColumnFacts(ValueSet.only(value), value == null ? rows : 0, true);
  }

  /** No value is below this one. Null if there is no bound, or no value. */
  public @Nullable Object lowest() {
    return possible.ranges().isEmpty() ? null : possible.ranges().get(0).low();
  }

  /** No value is above this one. Null if there is no bound, or no value. */
  public @Nullable Object highest() {
    List<Range> ranges = possible.ranges();
    return ranges.isEmpty() ? null : ranges.get(ranges.size() - 1).high();
  }
}
