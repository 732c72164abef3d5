package dev.inlay.jdbc.damage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** A sound Parquet file, and copies of it with a footer or a page header rewritten. */
final class ParquetBytes {
  private static final int TRAILER = 8;

  private final byte[] bytes;
  private final int footerStart;

  ParquetBytes(byte[] bytes) {
    this.bytes = bytes;
    int trailer = bytes.length - TRAILER;
    this.footerStart =
        trailer - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(trailer);
  }

  byte[] copy() {
    return bytes.clone();
  }

  int footerStart() {
    return footerStart;
  }

  FileMetaData footer() throws IOException {
    return Util.readFileMetaData(from(footerStart));
  }

  byte[] withFooter(Consumer<FileMetaData> change) throws IOException {
    FileMetaData footer = footer();
    change.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, footerStart);
    return finish(out, footer);
  }

  /** Where the pages of a chunk start. */
  List<Integer> pages(ColumnMetaData column) throws IOException {
    long dictionary = column.getDictionary_page_offset();
    int start = (int) (dictionary > 0 ? dictionary : column.getData_page_offset());
    List<Integer> pages = new ArrayList<>();
    for (int at = start; at < start + column.getTotal_compressed_size(); ) {
      pages.add(at);
      InputStream in = from(at);
      int size = Util.readPageHeader(in).getCompressed_page_size();
      at = bytes.length - in.available() + size;
    }
    return pages;
  }

  /** Changes a page's header or stored bytes. The footer follows whatever that moves. */
  byte[] withPage(int start, BiConsumer<PageHeader, byte[]> change) throws IOException {
    InputStream in = from(start);
    PageHeader header = Util.readPageHeader(in);
    byte[] body = in.readNBytes(header.getCompressed_page_size());
    int end = bytes.length - in.available();
    // A checksum would keep the damage from the decoders.
    header.unsetCrc();
    change.accept(header, body);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writePageHeader(header, out);
    out.write(body);
    int growth = out.size() - end;
    out.write(bytes, end, footerStart - end);
    FileMetaData footer = footer();
    for (RowGroup group : footer.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        if (pages(chunk.getMeta_data()).contains(start)) {
          chunk.meta_data.total_compressed_size += growth;
        }
        move(chunk, offset -> offset > start ? offset + growth : offset);
      }
    }
    return finish(out, footer);
  }

  private static void move(ColumnChunk chunk, LongUnaryOperator moved) {
    ColumnMetaData column = chunk.getMeta_data();
    column.data_page_offset = moved.applyAsLong(column.data_page_offset);
    column.dictionary_page_offset = moved.applyAsLong(column.dictionary_page_offset);
    column.bloom_filter_offset = moved.applyAsLong(column.bloom_filter_offset);
    chunk.column_index_offset = moved.applyAsLong(chunk.column_index_offset);
    chunk.offset_index_offset = moved.applyAsLong(chunk.offset_index_offset);
  }

  /** Changes a chunk's offset index, which must not grow. */
  byte[] withOffsetIndex(ColumnChunk chunk, Consumer<OffsetIndex> change) throws IOException {
    int start = (int) chunk.getOffset_index_offset();
    OffsetIndex index = Util.readOffsetIndex(from(start));
    change.accept(index);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Util.writeOffsetIndex(index, out);
    return ByteBuffer.wrap(copy()).put(start, out.toByteArray()).array();
  }

  private InputStream from(int start) {
    return new ByteArrayInputStream(bytes, start, bytes.length - start);
  }

  private byte[] finish(ByteArrayOutputStream out, FileMetaData footer) throws IOException {
    int start = out.size();
    Util.writeFileMetaData(footer, out);
    ByteBuffer trailer = ByteBuffer.allocate(TRAILER).order(ByteOrder.LITTLE_ENDIAN);
    trailer.putInt(out.size() - start).put(bytes, bytes.length - Integer.BYTES, Integer.BYTES);
    out.write(trailer.array());
    return out.toByteArray();
  }
}
