package dev.inlay.lake.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.runtime.SharedWork;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.prune.BestFirst;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.Matches;
import dev.inlay.lake.prune.RowGroupPruner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads what pruning leaves of a row group: filter columns first, then the rest for the rows that
 * pass.
 */
final class RowGroupReader implements BatchReader {
  /** Wide rows make shorter batches, to stay near this size. */
  private static final long BATCH_BYTES = 4 << 20;

  /** Waking a thread costs about as much as decompressing a tenth of this. */
  private static final long BYTES_WORTH_SHARING = 512 << 10;

  private final Candidate candidate;
  private final long endRow;
  private final int batchRows;
  private final ScanState scan;
  private final OpenRowGroup group;
  private final LazyBatch batch;
  private final RowFilter filter;

  private final Deque<Batch> slices = new ArrayDeque<>();
  private final Consumer<Selection> onMatch;
  private Condition condition;
  private @Nullable Iterator<Range> ranges;
  private long next;
  private long rangeEnd;
  private boolean started;
  private boolean hasOutput;
  private boolean closed;

  /** {@code onMatch} sees the passing rows of a batch before their other columns are decoded. */
  RowGroupReader(RowGroupSplit split, OpenRowGroup group, Consumer<Selection> onMatch) {
    this.candidate = split.candidate();
    this.endRow = split.rows();
    this.batchRows = rowsPerBatch(split.memory() / candidate.rows());
    this.scan = split.scan();
    this.group = group;
    this.onMatch = onMatch;
    this.condition = candidate.filter().condition();
    this.batch = new LazyBatch(candidate.columns(), group);
    this.filter = new RowFilter(candidate, scan);
  }

  /** The columns that the filter reads, which may be fewer after pruning. */
  BitSet filterColumns() {
    return filter.columnsToCheck(condition);
  }

  /** Those, and the columns of the result. */
  BitSet columns() {
    BitSet columns = filterColumns();
    columns.or(filter.resultColumns());
    return columns;
  }

  /**
   * Asks the evidence, and returns the rows that are left. The first read does this, if nobody has.
   */
  List<Range> prune() {
    TopRows top = scan.request().top();
    if (top != null && candidate.filter().keepsAll()) {
      new BestFirst(top).tightenBy(candidate.columns().get(top.column()).pages(group));
    }
    RowGroupPruner.Read read =
        new RowGroupPruner(candidate, group, scan.context().counters())
            .prune(filter::judge, filter.contenders());
    condition = read.condition();
    ranges = read.rows().iterator();
    if (ranges.hasNext()) {
      filter.prepare(condition);
    }
    return read.rows();
  }

  @Override
  public @Nullable Batch next() {
    if (!started && !closed) {
      started = true;
      scan.readerOpened();
    }
    while (slices.isEmpty() && !closed && (next < rangeEnd || nextRange())) {
      scan.context().cancellation().check();
      Selection rows = nextRows();
      if (rows == null) {
        next = rangeEnd;
        continue;
      }
      next = rows.row(rows.count() - 1) + 1;
      batch.start(rows);
      if (filter.apply(batch)) {
        onMatch.accept(batch.selection());
        slice(output());
      }
    }
    if (slices.isEmpty()) {
      close();
    }
    return slices.poll();
  }

  private @Nullable Selection nextRows() {
    Matches matches = candidate.matches();
    return matches == null
        ? new Selection(next, null, (int) Math.min(batchRows, rangeEnd - next))
        : matches.select(next, rangeEnd, batchRows);
  }

  /** Long dictionary entries make rows wide, too, once an operator expands them. */
  private void slice(Batch whole) {
    long rowBytes = 0;
    for (Vector column : whole.columns()) {
      if (column instanceof DictionaryVector coded) {
        rowBytes += coded.dictionary().retainedBytes() / coded.dictionary().size();
      }
    }
    int step = rowsPerBatch(rowBytes);
    for (int from = 0; from < whole.size(); from += step) {
      slices.add(whole.slice(from, Math.min(step, whole.size() - from)));
    }
  }

  private static int rowsPerBatch(long rowBytes) {
    return (int) Math.max(1, Math.min(Batch.MAX_ROWS, BATCH_BYTES / Math.max(1, rowBytes)));
  }

  private boolean nextRange() {
    if (ranges == null) {
      prune();
    }
    if (!requireNonNull(ranges).hasNext()) {
      return false;
    }
    Range range = ranges.next();
    next = (Long) requireNonNull(range.low());
    rangeEnd = Math.min(endRow, (Long) requireNonNull(range.high()));
    return next < rangeEnd;
  }

  /** The first rows pay for a page of every column, and for a lookup that is most of the work. */
  private void decodeOnSpareThreads() {
    int helpers = scan.spareThreads();
    if (helpers == 0) {
      return;
    }
    List<Integer> columns = new ArrayList<>();
    long bytes = 0;
    for (int column : scan.request().outputs()) {
      if (!batch.isDecoded(column) && !columns.contains(column)) {
        columns.add(column);
        bytes += candidate.bytes(column);
      }
    }
    if (bytes >= BYTES_WORTH_SHARING) {
      columns.sort(Comparator.comparingLong(candidate::bytes).reversed());
      SharedWork.run(columns.stream().map(batch::decoding).toList(), helpers);
    }
  }

  private Batch output() {
    if (!hasOutput) {
      hasOutput = true;
      decodeOnSpareThreads();
    }
    List<Vector> columns = new ArrayList<>();
    for (int column : scan.request().outputs()) {
      columns.add(batch.keep(column));
    }
    for (ScanAggregate aggregate : scan.request().aggregates()) {
      columns.add(PartialAggregates.ofEachRow(aggregate, batch::keep, batch.size()));
    }
    return new Batch(columns, batch.size());
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      if (started) {
        scan.readerClosed();
      }
      if (group.decodedData()) {
        scan.countRead(candidate.file());
      }
      group.close();
    }
  }
}
