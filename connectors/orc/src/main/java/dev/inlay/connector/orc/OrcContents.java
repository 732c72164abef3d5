package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.FileTail;
import dev.inlay.connector.orc.metadata.OrcColumn;
import dev.inlay.connector.orc.metadata.SchemaReader;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.ColumnStatistics;

/** What the tail of one ORC file describes. */
final class OrcContents implements FileContents, FileCache.Part {
  private static final int BYTES_PER_COLUMN = 250;

  private static final List<String> ACID_COLUMNS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  private final List<Field> fields;
  private final List<RowGroup> stripes = new ArrayList<>();
  private final long hash;
  private long retainedBytes;

  OrcContents(FileTail tail) {
    OrcProto.Footer footer = tail.footer();
    OrcColumn root = SchemaReader.read(footer.getTypesList());
    this.fields =
        root.isStruct()
            ? ((StructType) root.type()).fields()
            : List.of(new Field(root.name(), root.type()));
    this.hash = tail.hash();
    this.retainedBytes = (long) BYTES_PER_COLUMN * root.endId();
    refuseMisleading(footer);
    Stripe.Shared shared =
        new Stripe.Shared(
            tail.file(), tail.compression(), tail.writer(), root, footer.getRowIndexStride());
    long rows = 0;
    long position = 0;
    for (int i = 0; i < footer.getStripesCount(); i++) {
      OrcProto.StripeInformation stripe = footer.getStripes(i);
      position = checkedEnd(stripe, position, tail.start());
      Malformed.require(stripe.getNumberOfRows() >= 0, "a stripe's count of rows is impossible");
      rows = Math.addExact(rows, stripe.getNumberOfRows());
      if (stripe.getNumberOfRows() > 0) {
        List<ColumnStatistics> statistics = statistics(tail, i);
        stripes.add(
            new Stripe(
                shared, i, stripe, statistics.size() == root.endId() ? statistics : List.of()));
        for (ColumnStatistics column : statistics) {
          retainedBytes += BYTES_PER_COLUMN + column.getSerializedSize();
        }
      }
    }
    Malformed.require(rows == footer.getNumberOfRows(), "its stripes do not add up to its rows");
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<RowGroup> rowGroups() {
    return Collections.unmodifiableList(stripes);
  }

  @Override
  public long footerHash() {
    return hash;
  }

  @Override
  public long retainedBytes() {
    return retainedBytes;
  }

  /** These files can be decoded, but what comes out is not their table's rows. */
  private void refuseMisleading(OrcProto.Footer footer) {
    if (fields.stream().map(Field::name).toList().equals(ACID_COLUMNS)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "it belongs to a Hive ACID table, whose files include deleted and uncommitted rows");
    }
    if (footer.getEncryption().getVariantsCount() > 0) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED, "it has encrypted columns, which Inlay does not read");
    }
  }

  private static long checkedEnd(OrcProto.StripeInformation stripe, long from, long to) {
    long end = 0;
    for (long part :
        new long[] {
          stripe.getOffset(),
          stripe.getIndexLength(),
          stripe.getDataLength(),
          stripe.getFooterLength()
        }) {
      Malformed.require(part >= 0 && part <= to - end, "a stripe lies outside the file");
      end += part;
    }
    Malformed.require(stripe.getOffset() >= from, "its stripes overlap");
    return end;
  }

  private static List<ColumnStatistics> statistics(FileTail tail, int stripe) {
    int stripeCount = tail.footer().getStripesCount();
    if (tail.metadata().getStripeStatsCount() == stripeCount) {
      return tail.metadata().getStripeStats(stripe).getColStatsList();
    }
    return stripeCount == 1 ? tail.footer().getStatisticsList() : List.of();
  }
}
