package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.parquet.schema.SchemaReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Checks a parsed footer and turns it into a {@link Footer}, which takes far less memory. */
final class FooterConverter {
  /** No page starts within the magic, and writers put zero for an offset that they do not have. */
  private static final int FIRST_OFFSET = 4;

  /** No data page takes fewer bytes, and none has more values than an int can count. */
  private static final int MIN_PAGE_BYTES = 16;

  private final StoredFile file;
  private final FileMetaData metadata;
  private final Writer writer;

  /** Where the chunks start, in rising order, and then where the file ends. */
  private final long[] starts;

  FooterConverter(StoredFile file, FileMetaData metadata) {
    this.file = file;
    this.metadata = metadata;
    this.writer = Writer.of(metadata.getCreated_by());
    this.starts = starts(metadata, file.size());
  }

  Footer convert(long hash) {
    Node.Struct schema = SchemaReader.read(metadata.getSchema());
    List<Node.Leaf> leaves = schema.leaves();
    List<Bounds> bounds = new ArrayList<>();
    for (Node.Leaf leaf : leaves) {
      ColumnOrder order =
          metadata.getColumn_ordersSize() == leaves.size()
              ? metadata.getColumn_orders().get(leaf.index())
              : null;
      bounds.add(Bounds.of(leaf, order, writer));
    }
    List<Footer.Group> groups = new ArrayList<>();
    long rows = 0;
    for (int i = 0; i < metadata.getRow_groupsSize(); i++) {
      RowGroup group = metadata.getRow_groups().get(i);
      try {
        if (hasRows(group)) {
          groups.add(convert(group, bounds));
          rows += group.getNum_rows();
          Malformed.require(rows > 0, "it has more rows than can be counted");
        }
      } catch (Malformed e) {
        throw new Malformed("row group " + i + ": " + e.getMessage(), e);
      }
    }
    // Early parquet-rs left the total at zero. A low one loses nothing, as the chunks agree.
    if (rows < metadata.getNum_rows() && !writer.miscountsRows()) {
      throw new Malformed(
          "it states " + metadata.getNum_rows() + " rows, and its row groups have " + rows);
    }
    return new Footer(schema, List.copyOf(groups), hash);
  }

  private static long[] starts(FileMetaData metadata, long fileSize) {
    LongStream.Builder found = LongStream.builder().add(fileSize);
    for (RowGroup group : metadata.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        if (group.getNum_rows() > 0 && chunk.isSetMeta_data()) {
          found.add(start(chunk.getMeta_data()));
        }
      }
    }
    long[] starts = found.build().toArray();
    Arrays.sort(starts);
    return starts;
  }

  private static long start(ColumnMetaData column) {
    long data = column.getData_page_offset();
    long dictionary = column.getDictionary_page_offset();
    return dictionary >= FIRST_OFFSET && (dictionary < data || data < FIRST_OFFSET)
        ? dictionary
        : data;
  }

  private static boolean hasRows(RowGroup group) {
    Malformed.require(group.getNum_rows() >= 0, "it has a negative number of rows");
    if (group.getNum_rows() == 0) {
      for (ColumnChunk chunk : group.getColumns()) {
        Malformed.require(
            !chunk.isSetMeta_data() || chunk.getMeta_data().getNum_values() <= 0,
            "it has values but no rows");
      }
    }
    return group.getNum_rows() > 0;
  }

  private Footer.Group convert(RowGroup group, List<Bounds> bounds) {
    Malformed.require(
        group.getColumnsSize() == bounds.size(), "it does not have the schema's columns");
    Malformed.require(
        !bounds.isEmpty() || group.getNum_rows() <= Integer.MAX_VALUE,
        "it has billions of rows and no column");
    List<Chunk> chunks = new ArrayList<>();
    for (int i = 0; i < bounds.size(); i++) {
      try {
        chunks.add(convert(group.getColumns().get(i), bounds.get(i), group.getNum_rows()));
      } catch (Malformed e) {
        throw new Malformed("column " + bounds.get(i).leaf().name() + ": " + e.getMessage(), e);
      }
    }
    return new Footer.Group(group.getNum_rows(), List.copyOf(chunks));
  }

  private Chunk convert(ColumnChunk chunk, Bounds ofLeaf, long rows) {
    Malformed.require(chunk.isSetMeta_data(), "it has no metadata");
    ColumnMetaData column = chunk.getMeta_data();
    Bounds bounds = writer.mayMisstate(column) ? ofLeaf.distrusted() : ofLeaf;
    long start = start(column);
    long limit = limit(start);
    checkCount(column.getNum_values(), rows, bounds.leaf(), limit - start);
    long stored = Math.max(0, Math.min(column.getTotal_compressed_size(), limit - start));
    long dataStart = column.getData_page_offset();
    return new Chunk(
        bounds.leaf(),
        bounds,
        column.getCodec(),
        rows,
        column.getNum_values(),
        start,
        dataStart > start && dataStart < start + stored ? dataStart : start,
        stored,
        limit,
        Math.max(0, column.getTotal_uncompressed_size()),
        Math.max(0, dataPages(column).mapToInt(PageEncodingStats::getCount).sum()),
        allCoded(column),
        writer.chainsDeltaPages() && column.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY),
        bounds.of(column.getStatistics(), rows),
        extent(column.getBloom_filter_offset(), column.getBloom_filter_length()),
        extent(chunk.getColumn_index_offset(), chunk.getColumn_index_length()),
        extent(chunk.getOffset_index_offset(), chunk.getOffset_index_length()),
        PageMap.NONE);
  }

  /** What is cached of a chunk is known by its start, so no other may have the same. */
  private long limit(long start) {
    Malformed.require(start >= FIRST_OFFSET && start < file.size(), "it lies outside the file");
    int at = Arrays.binarySearch(starts, start);
    Malformed.require(
        starts[at + 1] > start && (at == 0 || starts[at - 1] < start),
        "it lies where another column does");
    return starts[at + 1];
  }

  /** Rows are counted from the footer alone, so each chunk must bear their number out. */
  private static void checkCount(long values, long rows, Node.Leaf leaf, long bytes) {
    if (leaf.levels().repetition() == 0 ? values != rows : values < rows) {
      throw new Malformed("it has " + values + " values for " + rows + " rows");
    }
    if (values / Integer.MAX_VALUE > bytes / MIN_PAGE_BYTES) {
      throw new Malformed(bytes + " bytes cannot hold " + values + " values");
    }
  }

  private static boolean allCoded(ColumnMetaData column) {
    if (dataPages(column).findAny().isPresent()) {
      return dataPages(column)
          .allMatch(
              pages ->
                  pages.getEncoding() == Encoding.PLAIN_DICTIONARY
                      || pages.getEncoding() == Encoding.RLE_DICTIONARY);
    }
    // With RLE_DICTIONARY, PLAIN may stand for the dictionary page or for pages that fell back.
    Set<Encoding> ofValues = new HashSet<>(column.getEncodings());
    ofValues.remove(Encoding.RLE);
    ofValues.remove(Encoding.BIT_PACKED);
    return ofValues.size() == 1 && ofValues.contains(Encoding.PLAIN_DICTIONARY);
  }

  private static Stream<PageEncodingStats> dataPages(ColumnMetaData column) {
    if (!column.isSetEncoding_stats()) {
      return Stream.empty();
    }
    return column.getEncoding_stats().stream()
        .filter(
            pages ->
                pages.getCount() > 0
                    && (pages.getPage_type() == PageType.DATA_PAGE
                        || pages.getPage_type() == PageType.DATA_PAGE_V2));
  }

  private @Nullable Extent extent(long offset, int length) {
    if (offset == 0) {
      return null;
    }
    boolean inFile = offset >= FIRST_OFFSET && length >= 0 && offset < file.size() - length;
    return inFile && Allowance.spares(length) ? new Extent(offset, length) : Extent.IMPOSSIBLE;
  }
}
