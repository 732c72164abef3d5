package dev.inlay.lake.index;

import dev.inlay.engine.memory.MemoryBudget;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.storage.Background;

/**
 * How much an index may cost for one file before a scan is the better way.
 *
 * @param rows the most that it may find
 * @param bytes the most of its blocks that one column's lookup may read
 * @param rangeBytes the same for ranges, whose blocks are full of matches that leave no page to
 *     skip
 */
record Gate(long rows, long bytes, long rangeBytes) {
  /** So many rows cost no time worth saving, however little a scan would read. */
  private static final long FEW_ROWS = 4096;

  private static final long FEW_BYTES = 128 << 10;

  /**
   * A byte of a block takes some ten times as long to decode as a byte of a page. At the default
   * share, this keeps a lookup to about a tenth of the scan that it may not save.
   */
  private static final double BLOCK_BYTES_PER_SCANNED_BYTE = 0.25;

  private static final double SHARE_FOR_RANGES = 0.4;

  /** Lookups run ahead of the scan, and each holds its rows. */
  private static final long LOOKUPS_AT_ONCE = 2L * Background.REQUESTS_AT_ONCE;

  /**
   * Statistics may have left a scan much less than the file to read, and the index must beat that.
   *
   * @param share the connection's {@code index_max_selectivity}
   */
  static Gate of(double share, Root root, Remainder left, MemoryBudget memory) {
    long fileRows = root.rows();
    long affordable = Math.max(FEW_ROWS, memory.share() / LOOKUPS_AT_ONCE / Long.BYTES);
    if (share >= 1) {
      long most = Math.max(FEW_BYTES, Long.BYTES * affordable);
      return new Gate(Math.min(fileRows, affordable), most, most);
    }
    // One row is a lookup, however small its file is.
    long ofFile = Math.max(share > 0 ? 1 : 0, (long) (share * fileRows));
    long ofScan = Math.max(FEW_ROWS, (long) (share * left.rows(root)));
    long bytes =
        Math.min(
            Long.BYTES * affordable, (long) (share * BLOCK_BYTES_PER_SCANNED_BYTE * left.bytes()));
    return new Gate(
        Math.min(affordable, Math.min(ofFile, ofScan)),
        Math.max(FEW_BYTES, bytes),
        Math.max(FEW_BYTES, (long) (SHARE_FOR_RANGES * bytes)));
  }
}
