package dev.inlay.lake.format;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.storage.ByteRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row group's dearer evidence and its data. Each is read only when it is asked for, and evidence
 * only if its input has it at hand.
 */
public interface OpenRowGroup extends BloomFilters, AutoCloseable {

  /**
   * A vector that holds every value of the column, NULL included, or null if the file has none. It
   * is the dictionary of any dictionary vector that the column's reader returns.
   */
  @Nullable Vector dictionary(FileColumn column);

  /** The column's pages from first to last, or none if nothing is known about them. */
  List<PageFacts> pages(FileColumn column);

  /**
   * A new reader, at the first row. It is closed with the row group, and may run beside the others.
   */
  ColumnReader reader(FileColumn column);

  /**
   * What must be read before it can say where anything else lies, unless that is cached. ORC keeps
   * that in each stripe, and not in the file's footer.
   */
  default List<ByteRange> layoutBytes() {
    return List.of();
  }

  /**
   * Where the evidence on a column lies, as far as it is not cached. {@code forValues} says that
   * single values are sought, and not ranges.
   */
  List<ByteRange> evidenceBytes(FileColumn column, boolean forValues);

  /** Where it is recorded which of a column's bytes hold which rows, unless that is cached. */
  List<ByteRange> pageMapBytes(FileColumn column);

  /** Where a reader of these rows will go, within each range from its start on. */
  List<ByteRange> dataBytes(FileColumn column, List<Range> rows);

  /** Whether any data page has been decoded. */
  boolean decodedData();

  @Override
  void close();
}
