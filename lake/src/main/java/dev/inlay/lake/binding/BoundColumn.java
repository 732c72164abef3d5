package dev.inlay.lake.binding;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.BloomFilters;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.format.RowGroup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one file's rows get their values for a column of a scan. All is in the table's type. */
public sealed interface BoundColumn permits ConstantColumn, StoredColumn, WidenedColumn {
  /** The file's column, or null if no value comes from the file. */
  @Nullable FileColumn fileColumn();

  ColumnFacts facts(RowGroup group);

  /** The size of the data to decode. */
  long bytes(RowGroup group);

  /** Every value of the file's own type that is read as one of these, and perhaps a few more. */
  default ValueSet asStored(ValueSet values) {
    return values;
  }

  /** Whether a bloom filter proves that none of these values is there. */
  boolean excludes(BloomFilters filters, List<Object> values);

  /** See {@link OpenRowGroup#dictionary}. */
  @Nullable Vector dictionary(OpenRowGroup group);

  /** See {@link OpenRowGroup#pages}. */
  List<PageFacts> pages(OpenRowGroup group);

  ColumnReader reader(OpenRowGroup group);
}
