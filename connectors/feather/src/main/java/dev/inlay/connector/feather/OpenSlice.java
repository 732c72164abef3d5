package dev.inlay.connector.feather;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.storage.ByteRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the columns of a slice, and gives any failure its place. Arrow has no statistics. */
final class OpenSlice implements OpenRowGroup {
  private final Slice slice;
  private final Source source;
  private volatile boolean decoded;

  OpenSlice(Slice slice, Source source) {
    this.slice = slice;
    this.source = source;
  }

  @Override
  public ColumnReader reader(FileColumn column) {
    Claims claims = new Claims(source.memory());
    OpenArray array = new OpenArray(slice.schema().of(column), slice.batch(), source, claims);
    return selection -> {
      decoded = true;
      int[] rows = new int[selection.count()];
      for (int i = 0; i < rows.length; i++) {
        rows[i] = slice.first() + (int) selection.row(i);
      }
      try {
        claims.clear();
        return array.read(rows);
      } catch (Malformed | InlayException | OutOfMemoryError e) {
        String name = slice.schema().fields().get(column.path().get(0)).name();
        throw Place.of(slice.file(), slice.ordinal(), name).explain(e);
      }
    };
  }

  @Override
  public List<ByteRange> dataBytes(FileColumn column, List<Range> rows) {
    return slice.dataBytes(column, rows);
  }

  @Override
  public boolean decodedData() {
    return decoded;
  }

  @Override
  public void close() {
    source.input().close();
  }

  @Override
  public List<ByteRange> pageMapBytes(FileColumn column) {
    return List.of();
  }

  @Override
  public @Nullable Vector dictionary(FileColumn column) {
    return null;
  }

  @Override
  public List<ByteRange> evidenceBytes(FileColumn column, boolean forValues) {
    return List.of();
  }

  @Override
  public boolean excludes(FileColumn column, List<Object> values) {
    return false;
  }

  @Override
  public List<PageFacts> pages(FileColumn column) {
    return List.of();
  }
}
