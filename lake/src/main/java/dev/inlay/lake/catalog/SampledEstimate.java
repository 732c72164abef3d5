package dev.inlay.lake.catalog;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.layout.DataFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's size and bounds, from a few footers that finding its schema has already cached. */
final class SampledEstimate implements Supplier<TableEstimate> {
  private static final int MAX_FILES = 16;

  private final List<Field> columns;
  private final List<DataFile> sample;
  private final long tableBytes;
  private @Nullable TableEstimate estimate;

  /** {@code described} are those of the files whose footers were read. */
  SampledEstimate(List<Field> columns, List<DataFile> files, List<DataFile> described) {
    this.columns = columns;
    this.sample = List.copyOf(Footers.sample(described, MAX_FILES));
    long bytes = 0;
    for (DataFile file : files) {
      bytes += file.file().size();
    }
    this.tableBytes = bytes;
  }

  @Override
  public synchronized TableEstimate get() {
    if (estimate == null) {
      estimate = measure();
    }
    return estimate;
  }

  private TableEstimate measure() {
    List<@Nullable Range> bounds = new ArrayList<>(Collections.nCopies(columns.size(), null));
    double rows = 0;
    long bytes = 0;
    for (DataFile file : sample) {
      FileContents contents = contents(file);
      if (contents == null) {
        continue;
      }
      bytes += file.file().size();
      if (contents instanceof StreamedContents records) {
        rows += records.estimatedRows();
      } else {
        rows += contents.rowGroups().stream().mapToLong(RowGroup::rows).sum();
        addStored(bounds, contents);
      }
      int column = columns.size() - file.keys().size();
      for (Object key : file.keys()) {
        widen(bounds, column++, key, key);
      }
    }
    return bytes == 0
        ? TableEstimate.UNKNOWN
        : new TableEstimate(
            Math.round(rows * tableBytes / bytes),
            bounds.stream().map(range -> range == null ? Range.ALL : range).toList());
  }

  /** A remote footer that has left the cache is not worth a request that nobody could cancel. */
  private static @Nullable FileContents contents(DataFile file) {
    try {
      return file.file().storage().isRemote()
          ? file.format().remembered(file.file())
          : file.format().describe(file.file(), QueryContext.unlimited(1));
    } catch (InlayException e) {
      return null; // It is for a scan to report, if one comes to this file.
    }
  }

  private void addStored(List<@Nullable Range> bounds, FileContents contents) {
    for (int stored = 0; stored < contents.fields().size(); stored++) {
      Field field = contents.fields().get(stored);
      int column = columns.indexOf(field);
      if (column >= 0 && !field.type().isNested()) {
        for (RowGroup group : contents.rowGroups()) {
          ColumnFacts facts = group.facts(new FileColumn(List.of(stored)));
          widen(bounds, column, facts.lowest(), facts.highest());
        }
      }
    }
  }

  /** Only whole numbers, decimals and times are kept, whose distances mean something. */
  private static void widen(
      List<@Nullable Range> bounds, int column, @Nullable Object lowest, @Nullable Object highest) {
    if (lowest instanceof Long low && highest instanceof Long high) {
      Range known = bounds.get(column);
      bounds.set(
          column,
          known != null && known.low() instanceof Long from && known.high() instanceof Long to
              ? Range.closed(Math.min(low, from), Math.max(high, to))
              : Range.closed(low, high));
    }
  }
}
