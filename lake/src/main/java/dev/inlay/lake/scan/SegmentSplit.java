package dev.inlay.lake.scan;

import dev.inlay.engine.source.Split;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BatchReader;
import dev.inlay.lake.fetch.Fetcher;
import dev.inlay.lake.fetch.PlannedReader;
import dev.inlay.lake.format.ParsedRows;
import dev.inlay.lake.format.Segment;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.StreamedFile;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a streamed file. Its records are filtered and converted as a row group's are.
 *
 * @param input reads the file, and holds nothing before its first read
 */
record SegmentSplit(StreamedFile file, Segment segment, RangeReader input, ScanState scan)
    implements Split {
  @Override
  public long rows() {
    return segment.estimatedRows();
  }

  @Override
  public long memory() {
    return segment.memory();
  }

  /** The same split, whose bytes come with the fetcher's next dispatch. */
  SegmentSplit plannedBy(Fetcher fetcher) {
    PlannedReader planned = fetcher.reader(file.file());
    planned.planScattered(segment.unreadBytes());
    return new SegmentSplit(file, segment, planned, scan);
  }

  /** What it holds, or has asked for, before it is opened. */
  long bytesAhead() {
    return segment.heldBytes() + segment.unreadBytes().stream().mapToLong(ByteRange::length).sum();
  }

  @Override
  public BatchReader open() {
    return new Reader();
  }

  private final class Reader implements BatchReader {
    private Segment.@Nullable Cursor cursor;
    private BatchReader current = BatchReader.of(List.of());
    private boolean closed;

    @Override
    public @Nullable Batch next() {
      Batch batch = current.next();
      while (batch == null && !closed) {
        scan.context().cancellation().check();
        if (cursor == null) {
          cursor = segment.open(input, scan.context());
        }
        ParsedRows rows = cursor.next();
        if (rows == null) {
          close();
        } else {
          Candidate group = new Candidate(file.file(), rows, file.columns(), file.filter(), null);
          current =
              new RowGroupReader(new RowGroupSplit(group, rows.rows(), scan), rows, all -> {});
          batch = current.next();
        }
      }
      return batch;
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        try (input) {
          current.close();
          if (cursor != null) {
            cursor.close();
          }
        }
      }
    }
  }
}
