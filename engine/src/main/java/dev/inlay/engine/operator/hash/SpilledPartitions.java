package dev.inlay.engine.operator.hash;

import dev.inlay.engine.memory.SpillFile;
import dev.inlay.engine.operator.pipeline.SliceReader;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows on disk, divided by their keys as {@link KeyTable#partition} divides them, so that each
 * partition can be worked on alone. One thread adds them; after {@link #flush} any number may read.
 */
public final class SpilledPartitions {
  public static final int COUNT = 256;

  /** Rows are gathered up to this size, so that each partition's piece is worth a read. */
  private static final long MAX_PENDING_BYTES = 4 << 20;

  private final List<DataType> types;
  private final List<Integer> keys;
  private final SpillFile file;

  /** For each flush, where each partition's piece starts. */
  private final List<long[]> flushes = new ArrayList<>();

  private List<VectorBuilder> pending;
  private int pendingRows;

  public SpilledPartitions(List<DataType> types, List<Integer> keys, SpillFile file) {
    this.types = types;
    this.keys = keys;
    this.file = file;
    this.pending = types.stream().map(VectorBuilder::of).toList();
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
      flushes.add(
          file.write(
              Stream.of(partition(rows)).map(some -> rows.take(some, some.length)).toList()));
      pending = types.stream().map(VectorBuilder::of).toList();
      pendingRows = 0;
    }
  }

  /** The rows of one partition. */
  public BatchReader read(int partition) {
    Iterator<long[]> remaining = flushes.iterator();
    return new BatchReader() {
      private BatchReader piece = BatchReader.of(List.of());

      @Override
      public @Nullable Batch next() {
        Batch batch = piece.next();
        while (batch == null && remaining.hasNext()) {
          long[] starts = remaining.next();
          piece = SliceReader.of(file.read(starts[partition], starts[partition + 1]).get(0));
          batch = piece.next();
        }
        return batch;
      }

      @Override
      public void close() {}
    };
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
      int[] partitionOfId = table.partitionOfEach(COUNT);
      for (int row = 0; row < count; row++) {
        partitionOf[first + row] = partitionOfId[ids[row]];
      }
    }
    return KeyTable.positionsByPartition(partitionOf, COUNT);
  }
}
