package dev.inlay.lake.scan;

import dev.inlay.engine.source.Split;
import dev.inlay.lake.format.Segment;
import dev.inlay.lake.format.Segments;
import dev.inlay.lake.prune.StreamedFile;
import dev.inlay.lake.storage.LazyRangeReader;
import org.jspecify.annotations.Nullable;

/** The splits of the streamed file that a scan has come to. */
final class Cutting implements AutoCloseable {
  private final StreamedFile file;
  private final ScanState scan;
  private final Segments segments;

  Cutting(StreamedFile file, ScanState scan) {
    this.file = file;
    this.scan = scan;
    this.segments = file.segments().get();
  }

  @Nullable Split next() {
    Segment segment = segments.next();
    return segment == null
        ? null
        : new SegmentSplit(file, segment, new LazyRangeReader(file.file(), scan.context()), scan);
  }

  @Override
  public void close() {
    segments.close();
  }
}
