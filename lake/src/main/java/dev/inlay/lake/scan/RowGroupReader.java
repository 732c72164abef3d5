package dev.inlay.lake.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.RowGroupPruner;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what pruning leaves of a row group: filter columns first, then the rest for the rows that
 * pass.
 */
final class RowGroupReader implements BatchReader {
  private final Candidate candidate;
  private final long endRow;
  private final int batchRows;
  private final ScanState scan;
  private final OpenRowGroup group;
  private final LazyBatch batch;
  private final RowFilter filter;

  private @Nullable Iterator<Range> ranges;
  private long next;
  private long rangeEnd;
  private boolean closed;

  RowGroupReader(Candidate candidate, long endRow, int batchRows, ScanState scan) {
    this.candidate = candidate;
    this.endRow = endRow;
    this.batchRows = batchRows;
    this.scan = scan;
    this.group = candidate.group().open(scan.context());
    this.batch = new LazyBatch(candidate.columns(), group);
    this.filter = new RowFilter(candidate, scan);
  }

  @Override
  public @Nullable Batch next() {
    while (!closed && (next < rangeEnd || nextRange())) {
      scan.context().cancellation().check();
      int count = (int) Math.min(batchRows, rangeEnd - next);
      batch.start(next, count);
      next += count;
      if (filter.apply(batch)) {
        return output();
      }
    }
    close();
    return null;
  }

  private boolean nextRange() {
    if (ranges == null) {
      RowGroupPruner.Read read =
          new RowGroupPruner(candidate, group, scan.context().counters())
              .prune(filter::judge, filter.contenders());
      ranges = read.rows().iterator();
      if (ranges.hasNext()) {
        filter.prepare(read.condition());
      }
    }
    if (!ranges.hasNext()) {
      return false;
    }
    Range range = ranges.next();
    next = (Long) requireNonNull(range.low());
    rangeEnd = Math.min(endRow, (Long) requireNonNull(range.high()));
    return next < rangeEnd;
  }

  private Batch output() {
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
      if (group.decodedData()) {
        scan.countRead(candidate.file());
      }
      group.close();
    }
  }
}
