package dev.inlay.lake.index.build;

import dev.inlay.engine.operator.Executor;
import dev.inlay.engine.operator.pipeline.LazySplit;
import dev.inlay.engine.operator.pipeline.ListedSplits;
import dev.inlay.engine.operator.pipeline.Parallel;
import dev.inlay.engine.operator.pipeline.Scheduler;
import dev.inlay.engine.operator.sort.FullSort;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Split;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.fetch.Fetcher;
import dev.inlay.lake.fetch.PlannedReader;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.index.format.ColumnName;
import dev.inlay.lake.index.format.ColumnWriter;
import dev.inlay.lake.index.format.SidecarWriter;
import dev.inlay.lake.prune.RowGroupPruner;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sorts one column of a file with the position of each row, spilling as any sort does. */
final class SortedColumn {
  private static final List<SortKey> ORDER =
      List.of(new SortKey(0, false, true), new SortKey(1, false, true));

  private static final long BATCH_BYTES = 4 << 20;

  private final StoredFile file;
  private final FileColumn column;
  private final QueryContext context;

  private SortedColumn(StoredFile file, FileColumn column, QueryContext context) {
    this.file = file;
    this.column = column;
    this.context = context;
  }

  /** Gives the sidecar every row, tells {@code built} how many as it goes, and returns how many. */
  static long copy(
      StoredFile file,
      FileContents contents,
      FileColumn column,
      SidecarWriter sidecar,
      LongConsumer built,
      QueryContext context) {
    long rows = contents.rowGroups().stream().mapToLong(RowGroup::rows).sum();
    SortedColumn source = new SortedColumn(file, column, context.stoppable());
    try (Fetcher fetcher = new Fetcher(source.context)) {
      sort(
          List.of(column.type(contents.fields()), SimpleType.BIGINT),
          source.splits(contents, fetcher),
          () -> sidecar.column(ColumnName.of(column, contents.fields()), rows),
          batch -> longs(batch, 1),
          built,
          context);
    }
    return rows;
  }

  /**
   * Sorts rows that begin with a key and a number that rises through the file.
   *
   * @param writers is asked once, when all the rows have been read
   */
  static void sort(
      List<DataType> types,
      Splits rows,
      Supplier<ColumnWriter> writers,
      Function<Batch, long[]> positions,
      LongConsumer built,
      QueryContext context) {
    Executor.operate(
        context,
        operator -> {
          FullSort sort = new FullSort(types, ORDER, operator);
          Splits merged =
              sort.merge(Parallel.collect(rows, sort::newSink, FullSort.Sink::add, operator));
          ColumnWriter writer = writers.get();
          try (BatchReader sorted = new Scheduler(merged, Scheduler.ALL_ROWS, operator)) {
            for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
              writer.add(batch.column(0), positions.apply(batch));
              built.accept(batch.size());
            }
          }
          writer.finish();
          return writer;
        });
  }

  static long[] longs(Batch batch, int column) {
    return ((LongVector) batch.column(column).flatten()).values();
  }

  private Splits splits(FileContents contents, Fetcher fetcher) {
    List<Split> splits = new ArrayList<>();
    long rows = 0;
    for (RowGroup group : contents.rowGroups()) {
      long first = rows;
      OpenRowGroup open = open(group, fetcher);
      splits.add(
          new LazySplit(
              group.rows(), 2 * group.bytes(column), () -> new Reader(group, open, first)));
      rows += group.rows();
    }
    fetcher.dispatch();
    return new ListedSplits(splits);
  }

  /** Nothing is held until a reader starts, but what is remote is planned for. */
  private OpenRowGroup open(RowGroup group, Fetcher fetcher) {
    if (!file.storage().isRemote()) {
      return group.open(new LazyRangeReader(file, context), context);
    }
    PlannedReader input = fetcher.reader(file);
    OpenRowGroup open = group.open(input, context);
    open.dataBytes(column, List.of(RowGroupPruner.rows(0, group.rows())))
        .forEach(range -> input.plan(range, 1));
    return open;
  }

  private final class Reader implements BatchReader {
    private final OpenRowGroup open;
    private final ColumnReader values;
    private final long first;
    private final long rows;
    private final long step;
    private long next;

    Reader(RowGroup group, OpenRowGroup open, long first) {
      this.open = open;
      this.values = open.reader(column);
      this.first = first;
      this.rows = group.rows();
      this.step =
          Math.max(1, Math.min(Batch.MAX_ROWS, BATCH_BYTES / (1 + group.bytes(column) / rows)));
    }

    @Override
    public @Nullable Batch next() {
      if (next == rows) {
        return null;
      }
      long[] positions = new long[(int) Math.min(step, rows - next)];
      long start = first + next;
      Arrays.setAll(positions, i -> start + i);
      Vector read = values.keep(values.read(new Selection(next, null, positions.length)));
      next += positions.length;
      return new Batch(
          List.of(read, new LongVector(positions, null, positions.length)), positions.length);
    }

    @Override
    public void close() {
      open.close();
    }
  }
}
