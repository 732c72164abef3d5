package dev.inlay.lake.write;

import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes rows that come one whole partition after another to the partitions' folders. */
final class PartitionedFiles implements AutoCloseable {
  private final List<Integer> keyColumns;
  private final List<Integer> storedColumns;
  private final Function<List<@Nullable Object>, FileSeries> starter;
  private List<@Nullable Object> keys = List.of();
  private @Nullable FileSeries files;
  private long rows;

  /** {@code starter} gives the files for the boxed keys of a partition. */
  PartitionedFiles(
      List<Integer> keyColumns,
      List<Integer> storedColumns,
      Function<List<@Nullable Object>, FileSeries> starter) {
    this.keyColumns = keyColumns;
    this.storedColumns = storedColumns;
    this.starter = starter;
  }

  void write(Batch batch) {
    Batch keyRows = batch.project(keyColumns);
    Batch stored = batch.project(storedColumns);
    for (int from = 0; from < batch.size(); ) {
      if (files == null || !hasKeys(keyRows, from)) {
        finish();
        keys = new ArrayList<>();
        for (Vector column : keyRows.columns()) {
          keys.add(column.get(from));
        }
        files = starter.apply(keys);
      }
      int end = endOfPartition(keyRows, from);
      files.write(stored.slice(from, end - from));
      from = end;
    }
  }

  /** Ends the open file, and returns how many rows have been written. */
  long finish() {
    if (files != null) {
      rows += files.finish();
      files = null;
    }
    return rows;
  }

  @Override
  public void close() {
    if (files != null) {
      files.close();
    }
  }

  private int endOfPartition(Batch keyRows, int from) {
    int low = from + 1;
    int high = keyRows.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (hasKeys(keyRows, middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean hasKeys(Batch keyRows, int row) {
    for (int key = 0; key < keys.size(); key++) {
      if (Values.compare(keys.get(key), keyRows.column(key).get(row)) != 0) {
        return false;
      }
    }
    return true;
  }
}
