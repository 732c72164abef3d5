package dev.inlay.lake.parquet.write;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.Product;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.storage.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a file: the row groups, then all bloom filters, column indexes and offset indexes, then
 * the footer. What a reader needs to skip data is thus one range at the end.
 */
final class FileAssembler {
  private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

  /** Small parts are gathered up to this size, to spare the storage a call for each. */
  private static final int BUFFER_BYTES = 64 << 10;

  /** About what a chunk takes in the footer, and there and in memory. */
  private static final int CHUNK_FOOTER_BYTES = 120;

  private static final int CHUNK_MEMORY_BYTES = 800;

  private final Upload upload;
  private final ByteSink buffer = new ByteSink();
  private final List<RowGroup> groups = new ArrayList<>();
  private final List<Part> bloomFilters = new ArrayList<>();
  private final List<Part> columnIndexes = new ArrayList<>();
  private final List<Part> offsetIndexes = new ArrayList<>();
  private long position;
  private long partBytes;

  /** Something that follows the data, and the chunk that will point to it. */
  private record Part(ColumnChunk chunk, byte[] bytes) {}

  FileAssembler(Upload upload) {
    this.upload = upload;
    write(MAGIC);
  }

  /** The file's size, nearly, if it ended now. */
  long bytes() {
    return position + partBytes + (long) CHUNK_FOOTER_BYTES * offsetIndexes.size();
  }

  List<RowGroup> groups() {
    return groups;
  }

  long retainedBytes() {
    return buffer.data().length + partBytes + (long) CHUNK_MEMORY_BYTES * offsetIndexes.size();
  }

  void add(List<EncodedChunk> chunks, int rows, List<SortingColumn> order) {
    RowGroup group = new RowGroup().setNum_rows(rows).setFile_offset(position);
    long rawBytes = 0;
    for (EncodedChunk chunk : chunks) {
      group.addToColumns(add(chunk));
      rawBytes += chunk.metadata().getTotal_uncompressed_size();
    }
    group.setTotal_byte_size(rawBytes).setTotal_compressed_size(position - group.getFile_offset());
    groups.add(order.isEmpty() ? group : group.setSorting_columns(order));
  }

  private ColumnChunk add(EncodedChunk encoded) {
    ColumnMetaData metadata = encoded.metadata();
    metadata.setData_page_offset(position + metadata.getData_page_offset());
    if (metadata.isSetDictionary_page_offset()) {
      metadata.setDictionary_page_offset(position);
    }
    for (PageLocation page : encoded.offsetIndex().getPage_locations()) {
      page.setOffset(position + page.getOffset());
    }
    encoded.parts().forEach(this::write);

    ColumnChunk chunk = new ColumnChunk(0).setMeta_data(metadata);
    offsetIndexes.add(part(chunk, encoded.offsetIndex(), Util::writeOffsetIndex));
    if (encoded.columnIndex() != null) {
      columnIndexes.add(part(chunk, encoded.columnIndex(), Util::writeColumnIndex));
    }
    if (encoded.bloomFilter() != null) {
      bloomFilters.add(part(chunk, encoded.bloomFilter(), FileAssembler::writeBloomFilter));
    }
    return chunk;
  }

  private <T> Part part(ColumnChunk chunk, T structure, ByteSink.Serializer<T> serializer) {
    ByteSink bytes = new ByteSink();
    bytes.write(structure, serializer);
    partBytes += bytes.size();
    return new Part(chunk, bytes.toArray());
  }

  private static void writeBloomFilter(byte[] bits, OutputStream out) throws IOException {
    Util.writeBloomFilterHeader(
        new BloomFilterHeader(
            bits.length,
            BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
            BloomFilterHash.XXHASH(new XxHash()),
            BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
        out);
    out.write(bits);
  }

  /** Returns what {@link Upload#finish} does. */
  boolean finish(List<SchemaElement> schema, int leaves, Map<String, @Nullable String> metadata) {
    for (Part part : bloomFilters) {
      part.chunk()
          .getMeta_data()
          .setBloom_filter_offset(position)
          .setBloom_filter_length(part.bytes().length);
      write(part.bytes());
    }
    for (Part part : columnIndexes) {
      part.chunk().setColumn_index_offset(position).setColumn_index_length(part.bytes().length);
      write(part.bytes());
    }
    for (Part part : offsetIndexes) {
      part.chunk().setOffset_index_offset(position).setOffset_index_length(part.bytes().length);
      write(part.bytes());
    }
    FileMetaData footer =
        new FileMetaData(1, schema, groups.stream().mapToLong(RowGroup::getNum_rows).sum(), groups)
            .setCreated_by(Product.NAME + " version " + Product.VERSION)
            .setColumn_orders(
                Collections.nCopies(leaves, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    metadata.forEach(
        (key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    ByteSink end = new ByteSink();
    end.write(footer, Util::writeFileMetaData);
    Limit.FOOTER_SIZE.check(end.size(), "The footer of the file being written");
    end.writeNumber(end.size(), Integer.BYTES);
    write(end.toArray());
    write(MAGIC);
    flush();
    List.of(bloomFilters, columnIndexes, offsetIndexes).forEach(List::clear);
    partBytes = 0;
    return upload.finish();
  }

  private void write(byte[] bytes) {
    if (buffer.size() + bytes.length > BUFFER_BYTES) {
      flush();
    }
    if (bytes.length > BUFFER_BYTES) {
      upload.write(bytes, 0, bytes.length);
    } else {
      buffer.write(bytes, 0, bytes.length);
    }
    position += bytes.length;
  }

  private void flush() {
    if (buffer.size() > 0) {
      upload.write(buffer.data(), 0, buffer.size());
      buffer.resize(0);
    }
  }
}
