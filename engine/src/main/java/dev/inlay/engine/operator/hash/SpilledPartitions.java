package dev.inlay.engine.operator.hash;

import dev.inlay.engine.memory.SpillFile;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.SliceReader;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows on disk, divided by their keys as {@link KeyTable#partition} divides them, so that each
 * partition can be worked on alone. One thread adds them; after {@link #flush} any number may read.
 */
public final class SpilledPartitions {
  private static final int FIRST_COUNT = 256;

  /** A partition that is still too large is seldom so by much. */
  private static final int LATER_COUNT = 16;

  /** Rows are gathered up to this size, so that each partition's piece is worth a read. */
  private static final long MAX_PENDING_BYTES = 4 << 20;

  private final List<DataType> types;
  private final List<Integer> keys;
  private final int level;
  private final SpillFile file;
  private final long[] sizes;

  /** For each flush, where each partition's piece starts. */
  private final List<long[]> flushes = new ArrayList<>();

  private List<VectorBuilder> pending;
  private int pendingRows;

  /** {@code level} is how many times the rows have been divided before. */
  public SpilledPartitions(List<DataType> types, List<Integer> keys, int level, SpillFile file) {
    this.level = level;
    this.sizes = new long[count(level)];
    this.types = types;
    this.keys = keys;
    this.file = file;
    this.pending = types.stream().map(VectorBuilder::of).toList();
  }

  /** How many partitions there are at a level. */
  public static int count(int level) {
    return level == 0 ? FIRST_COUNT : LATER_COUNT;
  }

  /** How many rows a partition has on disk. */
  public long size(int partition) {
    return sizes[partition];
  }

  public void add(Batch batch) {
    for (int column = 0; column < types.size(); column++) {
      pending.get(column).appendAll(batch.column(column));
    }
    pendingRows += batch.size();
    if (pendingRows().retainedBytes() >= MAX_PENDING_BYTES) {
      flush();
    }
  }

  public void flush() {
    if (pendingRows > 0) {
      Batch rows = pendingRows();
      int[][] partitions = partition(rows);
      Arrays.setAll(sizes, partition -> sizes[partition] + partitions[partition].length);
      flushes.add(
          file.write(Stream.of(partitions).map(some -> rows.take(some, some.length)).toList()));
      pending = types.stream().map(VectorBuilder::of).toList();
      pendingRows = 0;
    }
  }

  /** The rows of one partition. */
  public BatchReader read(int partition) {
    List<long[]> pieces = sizes[partition] == 0 ? List.of() : flushes;
    return BatchReader.concat(
        pieces.stream()
            .map(
                starts ->
                    SliceReader.of(file.read(starts[partition], starts[partition + 1]).get(0)))
            .iterator());
  }

  private Batch pendingRows() {
    return new Batch(pending.stream().map(VectorBuilder::build).toList(), pendingRows);
  }

  /** The positions of the rows of each partition. */
  private int[][] partition(Batch rows) {
    int[] partitionOf = new int[rows.size()];
    int[] ids = new int[Batch.MAX_ROWS];
    Batch keyRows = rows.project(keys);
    for (int first = 0; first < rows.size(); first += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, rows.size() - first);
      KeyTable table = new KeyTable(keys.stream().map(types::get).toList());
      table.assign(keyRows.slice(first, count), ids);
      int[] partitionOfId = table.partitionOfEach(sizes.length, level);
      for (int row = 0; row < count; row++) {
        partitionOf[first + row] = partitionOfId[ids[row]];
      }
    }
    return KeyTable.positionsByPartition(partitionOf, sizes.length);
  }
}
