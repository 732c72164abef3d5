package dev.inlay.engine.window;

import java.util.List;

/**
 * The rows of its partition that a function sees from the current row. Offsets are columns, so they
 * may differ from row to row.
 *
 * @param key for a RANGE with an offset, the column by which the rows are ordered, in the type of
 *     the bounds' columns; otherwise {@link #NO_COLUMN}
 */
public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion, int key) {
  public static final int NO_COLUMN = -1;

  /** What an offset measures. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** Where a bound lies, in the order of the rows. */
  public enum Edge {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING;

    public boolean hasOffset() {
      return this == PRECEDING || this == FOLLOWING;
    }
  }

  /** The rows between the bounds that are left out. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /**
   * One end of a frame.
   *
   * @param column for ROWS and GROUPS the offset, and for RANGE the key moved by the offset
   */
  public record Bound(Edge edge, int column) {
    String describe(List<String> columnNames) {
      return (edge.hasOffset() ? columnNames.get(column) + " " : "") + words(edge);
    }
  }

  String describe(List<String> columnNames) {
    return unit
        + " BETWEEN "
        + start.describe(columnNames)
        + " AND "
        + end.describe(columnNames)
        + (exclusion == Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(exclusion));
  }

  private static String words(Enum<?> constant) {
    return constant.name().replace('_', ' ');
  }
}
