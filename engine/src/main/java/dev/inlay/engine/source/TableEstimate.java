package dev.inlay.engine.source;

import dev.inlay.engine.condition.Range;
import java.util.List;

/**
 * Roughly what a table holds. It may be sampled or stale, so it can decide a cost, never an answer.
 *
 * @param bounds of the first so many columns; {@link Range#ALL} where they are not known
 */
public record TableEstimate(long rows, List<Range> bounds) {
  /** The guess for a table that nothing is known about. */
  public static final TableEstimate UNKNOWN = new TableEstimate(1000, List.of());

  public Range boundsOf(int column) {
    return column < bounds.size() ? bounds.get(column) : Range.ALL;
  }
}
