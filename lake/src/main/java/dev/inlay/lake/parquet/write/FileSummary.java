package dev.inlay.lake.parquet.write;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the footer of a finished file proves, for a table format to record.
 *
 * @param groupOffsets where each row group starts
 */
public record FileSummary(long rows, long bytes, List<Long> groupOffsets, List<Leaf> leaves) {
  /**
   * One leaf in all row groups. Within a list or a map, only its size is known.
   *
   * @param nulls how many rows are NULL, or {@link ColumnFacts#UNKNOWN_COUNT}
   * @param nans how many are NaN, or the same for a type that has none
   * @param lowest no value is below it, though none need equal it. Null if there is no such bound
   * @param highest likewise. A leaf has both bounds or neither
   */
  public record Leaf(
      int id,
      long bytes,
      long nulls,
      long nans,
      @Nullable Object lowest,
      @Nullable Object highest) {}
}
