package dev.inlay.lake.layout;

import dev.inlay.engine.condition.ValueSet;
import java.util.List;

/** Decides which folders are worth listing. Any thread may call it. */
@FunctionalInterface
public interface PartitionFilter {
  /**
   * Whether a row is wanted whose keys may lie in these sets, one for each partition key. A key
   * that a deeper folder will settle is {@link ValueSet#ALL}, or as much as is known: a year folder
   * bounds the date. Every file that is listed has passed this test with one value, or NULL, in
   * each set.
   */
  boolean mayMatch(List<ValueSet> keys);

  /** For a layout that knows the values of other columns than its keys. */
  default WantedRows rows() {
    return WantedRows.ALL;
  }

  /** Whether the first few files may be enough, so that listing far ahead would be waste. */
  default boolean mayStopEarly() {
    return false;
  }
}
