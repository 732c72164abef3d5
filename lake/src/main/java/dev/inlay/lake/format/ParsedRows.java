package dev.inlay.lake.format;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records in memory, as a row group of which nothing is known until a column is read. */
public interface ParsedRows extends RowGroup, OpenRowGroup {
  @Override
  default ColumnFacts facts(FileColumn column) {
    return ColumnFacts.NONE;
  }

  @Override
  default OpenRowGroup open(RangeReader input, QueryContext context) {
    return this;
  }

  @Override
  default boolean excludes(FileColumn column, List<Object> values) {
    return false;
  }

  @Override
  default @Nullable Vector dictionary(FileColumn column) {
    return null;
  }

  @Override
  default List<PageFacts> pages(FileColumn column) {
    return List.of();
  }

  @Override
  default List<ByteRange> evidenceBytes(FileColumn column, boolean forValues) {
    return List.of();
  }

  @Override
  default List<ByteRange> pageMapBytes(FileColumn column) {
    return List.of();
  }

  @Override
  default List<ByteRange> dataBytes(FileColumn column, List<Range> rows) {
    return List.of();
  }

  @Override
  default boolean decodedData() {
    return true;
  }

  @Override
  default void close() {}
}
