package dev.inlay.lake.testkit;

import dev.inlay.engine.type.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;

/** How parquet-java is to write a sample. Page indexes are always written. */
public record Recipe(
    Encoding encoding,
    WriterVersion version,
    CompressionCodecName codec,
    int pageRows,
    int groupRows,
    Set<Extra> extras) {
  public static final List<CompressionCodecName> CODECS =
      List.of(
          CompressionCodecName.UNCOMPRESSED,
          CompressionCodecName.SNAPPY,
          CompressionCodecName.GZIP,
          CompressionCodecName.ZSTD,
          CompressionCodecName.LZ4,
          CompressionCodecName.LZ4_RAW);

  /** What a file may have or lack. */
  public enum Extra {
    STATISTICS,
    /** Bounds are cut to a few bytes, and so are no longer values of the column. */
    SHORT_BOUNDS,
    BLOOMS,
    CHECKSUMS,
    SMALL_DICTIONARIES,
    /** Pages also end by size, so those of different columns do not line up. */
    SMALL_PAGES,
    ENCRYPTED_FOOTER,
    ENCRYPTED_COLUMNS
  }

  /** Any readable file that divides about this many rows into several pages and row groups. */
  public static Recipe draw(int rows, Random random) {
    Set<Extra> extras = EnumSet.range(Extra.STATISTICS, Extra.SMALL_PAGES);
    extras.removeIf(extra -> random.nextInt(extra == Extra.STATISTICS ? 5 : 2) == 0);
    return new Recipe(
        random.nextInt(3) == 0 ? Encoding.RLE_DICTIONARY : Draws.oneOf(Encoders.ALL, random),
        Draws.oneOf(List.of(WriterVersion.values()), random),
        Draws.oneOf(CODECS, random),
        1 + rows / random.nextInt(1, 40),
        1 + rows / random.nextInt(1, 6),
        extras);
  }

  public ParquetMetadata write(Sample sample, Path path) {
    Nested.Struct record = new Nested.Struct(sample.columns());
    MessageType schema =
        new MessageType("sample", sample.columns().stream().map(Member::declare).toList());
    ParquetProperties properties = properties();
    try {
      Files.createDirectories(path.getParent());
      try (ParquetFileWriter file =
          new ParquetFileWriter(
              new LocalOutputFile(path),
              schema,
              ParquetFileWriter.Mode.CREATE,
              Long.MAX_VALUE,
              0,
              encryption(),
              properties)) {
        file.start();
        List<List<Object>> rows = sample.rows();
        for (int from = 0; from < rows.size(); from += groupRows) {
          ColumnChunkPageWriteStore pages =
              new ColumnChunkPageWriteStore(
                  new Compressor(codec),
                  schema,
                  properties.getAllocator(),
                  properties.getColumnIndexTruncateLength(),
                  extras.contains(Extra.CHECKSUMS),
                  file.getEncryptor(),
                  from / groupRows);
          ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages, pages);
          RecordConsumer out = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
          List<List<Object>> group = rows.subList(from, Math.min(from + groupRows, rows.size()));
          for (List<Object> row : group) {
            out.startMessage();
            record.writeMembers(row, out);
            out.endMessage();
          }
          out.flush();
          file.startBlock(group.size());
          columns.flush();
          pages.flushToFileWriter(file);
          file.endBlock();
        }
        file.end(Map.of());
        return file.getFooter();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ParquetProperties properties() {
    int boundLength = extras.contains(Extra.SHORT_BOUNDS) ? 4 : Integer.MAX_VALUE;
    return ParquetProperties.builder()
        .withWriterVersion(version)
        .withValuesWriterFactory(new Encoders(encoding))
        .withPageRowCountLimit(pageRows)
        .withPageSize(extras.contains(Extra.SMALL_PAGES) ? 300 : 1 << 20)
        .withMinRowCountForPageSizeCheck(1)
        .withDictionaryPageSize(extras.contains(Extra.SMALL_DICTIONARIES) ? 200 : 1 << 20)
        .withStatisticsEnabled(extras.contains(Extra.STATISTICS))
        .withStatisticsTruncateLength(boundLength)
        .withColumnIndexTruncateLength(boundLength)
        .withBloomFilterEnabled(extras.contains(Extra.BLOOMS))
        .withMaxBloomFilterBytes(2048)
        .build();
  }

  private FileEncryptionProperties encryption() {
    FileEncryptionProperties.Builder keyed =
        FileEncryptionProperties.builder(Bytes.utf8("sixteen byte key").array());
    if (extras.contains(Extra.ENCRYPTED_COLUMNS)) {
      return keyed.withPlaintextFooter().build();
    }
    return extras.contains(Extra.ENCRYPTED_FOOTER) ? keyed.build() : null;
  }
}
