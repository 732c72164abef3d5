package dev.inlay.lake.catalog;

import java.util.List;

/**
 * How much of a table the index of one column serves. A file that lacks the column is not counted.
 *
 * @param column its name, then each field's; empty if no sidecar of the table can be read
 * @param stale files whose sidecar queries ignore
 * @param bytes the column's blocks and filters, stale ones too
 */
public record IndexCoverage(
    List<String> column, long indexed, long stale, long missing, long bytes) {
  public long files() {
    return indexed + stale + missing;
  }

  IndexCoverage plus(IndexCoverage other) {
    return new IndexCoverage(
        column,
        indexed + other.indexed,
        stale + other.stale,
        missing + other.missing,
        bytes + other.bytes);
  }
}
