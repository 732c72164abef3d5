package dev.inlay.lake.scan;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.lake.prune.Candidate;

/** The first {@code rows} rows of a row group. */
record RowGroupSplit(Candidate candidate, long rows, ScanState scan) implements Split {
  /** Wide rows make shorter batches, to stay near this size. */
  private static final long BATCH_BYTES = 4 << 20;

  /** A chunk may be a single page, which is held once stored and once decompressed. */
  @Override
  public long memory() {
    long total = 0;
    long largest = 0;
    for (int column = 0; column < candidate.columns().size(); column++) {
      long bytes = candidate.bytes(column);
      total += bytes;
      largest = Math.max(largest, bytes);
    }
    return total + largest;
  }

  @Override
  public BatchReader open() {
    long rowBytes = Math.max(1, memory() / candidate.rows());
    int batchRows = (int) Math.max(1, Math.min(Batch.MAX_ROWS, BATCH_BYTES / rowBytes));
    return new RowGroupReader(candidate, rows, batchRows, scan);
  }
}
