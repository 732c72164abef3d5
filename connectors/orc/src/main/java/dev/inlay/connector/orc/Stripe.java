package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.Bounds;
import dev.inlay.connector.orc.metadata.OrcColumn;
import dev.inlay.connector.orc.metadata.Writer;
import dev.inlay.connector.orc.stream.Compression;
import dev.inlay.connector.orc.stream.Source;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.ColumnStatistics;

/**
 * A stripe, as the file's tail describes it.
 *
 * @param statistics for each column by its id, or none
 */
record Stripe(
    Shared shared,
    int ordinal,
    OrcProto.StripeInformation extent,
    List<ColumnStatistics> statistics)
    implements RowGroup {
  /** Keeps sums of sizes from overflowing, whatever a file claims. */
  private static final long MAX_ESTIMATE = 1L << 40;

  /**
   * What a file's stripes have in common.
   *
   * @param stride the rows from one entry of a row index to the next, or zero
   */
  record Shared(
      StoredFile file, Compression compression, Writer writer, OrcColumn root, int stride) {}

  @Override
  public long rows() {
    return extent.getNumberOfRows();
  }

  @Override
  public ColumnFacts facts(FileColumn column) {
    OrcColumn target = project(column).target();
    return statistics.isEmpty()
        ? ColumnFacts.NONE
        : new Bounds(target, shared.writer(), false).of(statistics.get(target.id()), rows());
  }

  @Override
  public long bytes(FileColumn column) {
    OrcColumn target = project(column).target();
    long bytes = 0;
    for (int id = target.id(); id < target.endId(); id++) {
      if (statistics.isEmpty()) {
        bytes += Long.BYTES * plausible(rows()) + extent.getDataLength() / shared.root().endId();
      } else {
        ColumnStatistics given = statistics.get(id);
        bytes +=
            Long.BYTES * plausible(Math.max(rows(), given.getNumberOfValues()))
                + plausible(given.getStringStatistics().getSum())
                + plausible(given.getBinaryStatistics().getSum());
      }
    }
    return bytes;
  }

  @Override
  public OpenRowGroup open(RangeReader input, QueryContext context) {
    return new OpenStripe(this, new Source(input, shared.compression(), context));
  }

  Projection project(FileColumn column) {
    return Projection.of(shared.root(), column);
  }

  /** How many entries a row index has, or zero if the file has none. */
  long strides() {
    return shared.stride() <= 0 ? 0 : (rows() - 1) / shared.stride() + 1;
  }

  ByteRange footerBytes() {
    long start = extent.getOffset() + extent.getIndexLength() + extent.getDataLength();
    return new ByteRange(start, start + extent.getFooterLength());
  }

  private static long plausible(long size) {
    return Math.max(0, Math.min(size, MAX_ESTIMATE));
  }
}
