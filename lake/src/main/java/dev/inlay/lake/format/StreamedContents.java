package dev.inlay.lake.format;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import java.util.List;

/** A file of records, whose rows can be found and counted only by reading it. */
public interface StreamedContents extends FileContents {
  /** For planning alone. */
  long estimatedRows();

  @Override
  default StreamedContents readAs(List<Field> table) {
    return this;
  }

  /** All of the file, in order. Only the wanted columns will be asked for. It reads nothing yet. */
  Segments segments(List<FileColumn> wanted, QueryContext context);

  @Override
  default List<RowGroup> rowGroups() {
    throw new IllegalStateException("A streamed file has segments, and no row groups");
  }
}
