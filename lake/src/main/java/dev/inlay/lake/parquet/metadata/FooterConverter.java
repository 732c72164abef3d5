package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.parquet.schema.SchemaReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  private final StoredFile file;
  private final FileMetaData metadata;
  private final Writer writer;

  FooterConverter(StoredFile file, FileMetaData metadata) {
    this.file = file;
    this.metadata = metadata;
    this.writer = Writer.of(metadata.getCreated_by());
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
    for (RowGroup group : metadata.getRow_groups()) {
      Malformed.require(group.getNum_rows() >= 0, "a row group has a negative number of rows");
      if (group.getNum_rows() > 0) {
        groups.add(convert(group, bounds));
      }
    }
    return new Footer(schema, List.copyOf(groups), hash);
  }

  private Footer.Group convert(RowGroup group, List<Bounds> bounds) {
    Malformed.require(
        group.getColumnsSize() == bounds.size(), "a row group does not have the schema's columns");
    List<Chunk> chunks = new ArrayList<>();
    for (int i = 0; i < bounds.size(); i++) {
      chunks.add(convert(group.getColumns().get(i), bounds.get(i), group.getNum_rows()));
    }
    return new Footer.Group(group.getNum_rows(), List.copyOf(chunks));
  }

  private Chunk convert(ColumnChunk chunk, Bounds ofLeaf, long rows) {
    Malformed.require(chunk.isSetMeta_data(), "a column chunk has no metadata");
    ColumnMetaData column = chunk.getMeta_data();
    Bounds bounds = writer.mayMisstate(column) ? ofLeaf.distrusted() : ofLeaf;
    long start = column.getData_page_offset();
    long dictionary = column.getDictionary_page_offset();
    if (dictionary >= FIRST_OFFSET && (dictionary < start || start < FIRST_OFFSET)) {
      start = dictionary;
    }
    if (start < FIRST_OFFSET || start >= file.size()) {
      throw new Malformed("column " + bounds.leaf().name() + " lies outside the file");
    }
    long stored = Math.max(0, Math.min(column.getTotal_compressed_size(), file.size() - start));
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
        Math.max(0, column.getTotal_uncompressed_size()),
        dataPages(column).mapToInt(PageEncodingStats::getCount).sum(),
        allCoded(column),
        writer.chainsDeltaPages() && column.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY),
        bounds.of(column.getStatistics(), rows),
        extent(column.getBloom_filter_offset(), column.getBloom_filter_length()),
        extent(chunk.getColumn_index_offset(), chunk.getColumn_index_length()),
        extent(chunk.getOffset_index_offset(), chunk.getOffset_index_length()),
        PageMap.NONE);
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
    boolean inFile = offset >= FIRST_OFFSET && length >= 0 && offset < file.size() - length;
    return inFile ? new Extent(offset, length) : null;
  }
}
