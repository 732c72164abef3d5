package dev.inlay.lake.index;

import dev.inlay.lake.bytes.ByteSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes pages that end in the middle of a list, as Arrow does and parquet-java never would. */
final class SpanningLists {
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType("message m { required int64 id; repeated int64 list; }");

  /** An empty list has an entry without a value. */
  private record Entry(int repetition, Long value) {}

  private SpanningLists() {}

  /** Each row is a number and a list of numbers. */
  static void write(List<List<Object>> rows, int pageEntries, Path path) throws IOException {
    List<Entry> ids = new ArrayList<>();
    List<Entry> elements = new ArrayList<>();
    for (List<Object> row : rows) {
      ids.add(new Entry(0, (Long) row.get(0)));
      List<?> list = (List<?>) row.get(1);
      for (int i = 0; i < Math.max(1, list.size()); i++) {
        elements.add(new Entry(Math.min(i, 1), list.isEmpty() ? null : (Long) list.get(i)));
      }
    }
    try (ParquetFileWriter file =
        new ParquetFileWriter(
            new LocalOutputFile(path),
            SCHEMA,
            ParquetFileWriter.Mode.CREATE,
            Long.MAX_VALUE,
            0,
            null,
            ParquetProperties.builder().build())) {
      file.start();
      file.startBlock(rows.size());
      for (ColumnDescriptor column : SCHEMA.getColumns()) {
        List<Entry> entries = column.getMaxRepetitionLevel() > 0 ? elements : ids;
        file.startColumn(column, entries.size(), CompressionCodecName.UNCOMPRESSED);
        for (int from = 0; from < entries.size(); from += pageEntries) {
          writePage(
              column, entries.subList(from, Math.min(entries.size(), from + pageEntries)), file);
        }
        file.endColumn();
      }
      file.endBlock();
      file.end(Map.of());
    }
  }

  /** Only the deprecated method writes a page without a count of rows, and so no offset index. */
  @SuppressWarnings("deprecation")
  private static void writePage(
      ColumnDescriptor column, List<Entry> entries, ParquetFileWriter file) throws IOException {
    ByteSink page = new ByteSink();
    if (column.getMaxRepetitionLevel() > 0) {
      writeLevels(entries.stream().mapToInt(Entry::repetition), page);
      writeLevels(entries.stream().mapToInt(entry -> entry.value() == null ? 0 : 1), page);
    }
    entries.stream()
        .map(Entry::value)
        .filter(Objects::nonNull)
        .forEach(value -> page.writeNumber(value, Long.BYTES));
    Statistics<?> none = Statistics.getBuilderForReading(column.getPrimitiveType()).build();
    file.writeDataPage(
        entries.size(),
        page.size(),
        BytesInput.from(page.toArray()),
        none,
        Encoding.RLE,
        Encoding.RLE,
        Encoding.PLAIN);
  }

  private static void writeLevels(IntStream levels, ByteSink page) throws IOException {
    try (ValuesWriter writer =
        new RunLengthBitPackingHybridValuesWriter(1, 64, 1024, new HeapByteBufferAllocator())) {
      levels.forEach(writer::writeInteger);
      writer.getBytes().writeAllTo(page);
    }
  }
}
