package dev.inlay.connector.spark.plan;

import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.Portion;
import dev.inlay.lake.parquet.ParquetFormat;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes tasks of about one size, by the settings that Spark has for its own files. The table's
 * order is kept.
 *
 * @param maxBytes the most that a task should read
 * @param openBytes what opening a file is counted as, and so the least that is worth a task
 * @param minTasks how many tasks keep the cluster busy
 */
public record Packing(long maxBytes, long openBytes, int minTasks) {
  private record Piece(DataFile file, long bytes) {}

  public List<List<DataFile>> tasks(List<Survivor> survivors) {
    long total = survivors.stream().mapToLong(file -> file.bytes() + openBytes).sum();
    long size = Math.max(1, Math.min(maxBytes, Math.max(openBytes, total / minTasks)));
    List<Piece> pieces = survivors.stream().flatMap(file -> pieces(file, size)).toList();
    return runs(pieces, Piece::bytes, openBytes, size).stream()
        .map(run -> run.stream().map(Piece::file).toList())
        .toList();
  }

  private Stream<Piece> pieces(Survivor survivor, long size) {
    DataFile file = survivor.file();
    if (survivor.groups() != null) {
      return runs(survivor.groups(), Survivor.Group::bytes, 0, size).stream()
          .map(run -> piece(file, run));
    }
    // Without the footer a share may have no row group, so none is made that costs more to open.
    int shares =
        file.format() == ParquetFormat.INSTANCE
            ? Math.toIntExact(Math.max(0, survivor.bytes() - 1) / Math.max(size, openBytes) + 1)
            : 1;
    return IntStream.range(0, shares)
        .mapToObj(
            index ->
                new Piece(file.only(new Portion.Share(index, shares)), survivor.bytes() / shares));
  }

  private static Piece piece(DataFile file, List<Survivor.Group> groups) {
    BitSet numbers = new BitSet();
    groups.forEach(group -> numbers.set(group.number()));
    return new Piece(
        file.only(new Portion.Chosen(numbers)),
        groups.stream().mapToLong(Survivor.Group::bytes).sum());
  }

  /** Cuts a list where the next item would take a run past a size. Each item costs a gap more. */
  private static <T> List<List<T>> runs(
      List<T> items, ToLongFunction<T> bytes, long gap, long size) {
    List<List<T>> runs = new ArrayList<>();
    long filled = 0;
    for (T item : items) {
      if (runs.isEmpty() || filled + bytes.applyAsLong(item) > size) {
        runs.add(new ArrayList<>());
        filled = 0;
      }
      runs.get(runs.size() - 1).add(item);
      filled += bytes.applyAsLong(item) + gap;
    }
    return runs;
  }
}
