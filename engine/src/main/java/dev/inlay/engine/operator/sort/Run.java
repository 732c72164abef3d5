package dev.inlay.engine.operator.sort;

import dev.inlay.engine.memory.SpillFile;
import dev.inlay.engine.vector.Batch;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorted rows, in memory or on disk, in blocks of equal length. The keys of each block's first row
 * stay in memory, to find the blocks that a stretch of the order touches.
 */
final class Run {
  private static final long BLOCK_BYTES = 32 << 10;
  private static final int MAX_BLOCK_ROWS = 256;

  private final RowBuffer rows;
  private final List<Integer> keyColumns;
  private final RowBuffer index;
  private final int size;
  private final long bytes;
  private final int blockRows;
  private @Nullable SpillFile file;
  private long[] blockStarts = {};

  /** Takes over rows that are in order, and an empty buffer for the key columns. */
  Run(RowBuffer rows, List<Integer> keyColumns, RowBuffer index) {
    this.rows = rows;
    this.keyColumns = keyColumns;
    this.index = index;
    this.size = rows.size();
    this.bytes = rows.rows().retainedBytes();
    this.blockRows = (int) Math.max(1, Math.min(MAX_BLOCK_ROWS, BLOCK_BYTES * size / (bytes + 1)));
  }

  int size() {
    return size;
  }

  long bytes() {
    return bytes;
  }

  int blockRows() {
    return blockRows;
  }

  int blocks() {
    return (size + blockRows - 1) / blockRows;
  }

  /** Copies the keys for {@link #index}. A sort of one run in memory never needs them. */
  void buildIndex() {
    if (index.size() == 0) {
      int[] firstRows = IntStream.range(0, blocks()).map(block -> block * blockRows).toArray();
      index.addAll(List.of(rows.rows().project(keyColumns).take(firstRows, firstRows.length)));
    }
  }

  /** The keys of the first row of each block. */
  Batch index() {
    return index.rows();
  }

  /** Every row, or null if they are on disk. */
  @Nullable Batch inMemory() {
    return file == null ? rows.rows() : null;
  }

  void spill(SpillFile into) {
    if (file == null) {
      blockStarts =
          into.write(
              IntStream.range(0, blocks()).mapToObj(block -> slice(block, block + 1)).toList(),
              bytes);
      buildIndex();
      file = into;
      rows.clear();
    }
  }

  /** The rows of some consecutive blocks, in any number of batches. */
  List<Batch> read(int from, int to) {
    return file == null ? List.of(slice(from, to)) : file.read(blockStarts[from], blockStarts[to]);
  }

  void clear() {
    rows.clear();
    index.clear();
  }

  private Batch slice(int from, int to) {
    return rows.rows().slice(from * blockRows, Math.min(size, to * blockRows) - from * blockRows);
  }
}
