package dev.inlay.engine.source;

/**
 * An aggregate that a source may know without decoding rows.
 *
 * @param column a position in {@link ScanRequest#columns}; ignored by COUNT_ROWS
 */
public record ScanAggregate(Kind kind, int column) {
  /** The counts are BIGINT, and MIN and MAX have their column's type. */
  public enum Kind {
    COUNT_ROWS,
    COUNT,
    MIN,
    MAX
  }
}
