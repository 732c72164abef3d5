package dev.inlay.lake.parquet.write;

import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.parquet.encode.BitPacker;
import dev.inlay.lake.parquet.encode.HybridEncoder;
import dev.inlay.lake.parquet.metadata.BloomFilter;
import dev.inlay.lake.parquet.schema.Levels;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Turns a chunk's entries into pages, each of whole rows. It leaves the entries as they are. */
final class ChunkEncoder {
  /** A page is the least that a lookup must decompress, and the most that a codec sees at once. */
  private static final int PAGE_BYTES = 512 << 10;

  private static final int PAGE_ROWS = 5 * Batch.MAX_ROWS;

  private final ChunkBuffer chunk;
  private final Levels levels;
  private final ParquetOptions options;
  private final Encoding encoding;
  private final ChunkStatistics statistics;
  private final ByteSink page = new ByteSink();
  private final ByteSink compressed = new ByteSink();
  private final List<byte[]> parts = new ArrayList<>();
  private final List<PageLocation> locations = new ArrayList<>();
  private long storedBytes;
  private long rawBytes;

  /** A place between two rows, by how much lies before it. */
  private record Cut(int rows, int entries, int values) {}

  ChunkEncoder(ChunkBuffer chunk, ParquetOptions options) {
    this.chunk = chunk;
    this.levels = chunk.leaf().node().levels();
    this.options = options;
    this.encoding = new EncodingChoice(chunk, options).choose();
    this.statistics = new ChunkStatistics(chunk);
  }

  EncodedChunk encode(Cancellation cancellation) {
    if (isCoded()) {
      writeDictionary();
    }
    for (Cut from = new Cut(0, 0, 0); from.entries() < chunk.entries(); ) {
      cancellation.check();
      Cut to = endOfPage(from);
      writeData(from, to);
      from = to;
    }
    DistinctValues distinct = chunk.distinct();
    boolean filtered = options.bloomColumns().stream().anyMatch(chunk.leaf()::isNamed);
    return new EncodedChunk(
        parts,
        metadata(),
        statistics.index(),
        new OffsetIndex(locations),
        filtered ? BloomFilter.build(distinct.count(), distinct::bloomHash) : null);
  }

  private boolean isCoded() {
    return encoding == Encoding.RLE_DICTIONARY;
  }

  private Cut endOfPage(Cut from) {
    byte[] repetitions = chunk.repetitions();
    byte[] definitions = chunk.definitions();
    int[] ids = chunk.ids();
    boolean flat = levels.repetition() == 0;
    boolean coded = isCoded();
    int rows = 0;
    int values = from.values();
    long bytes = 0;
    int entry = from.entries();
    for (; entry < chunk.entries(); entry++) {
      if (flat || repetitions[entry] == 0) {
        if (rows == PAGE_ROWS || bytes >= PAGE_BYTES) {
          break;
        }
        rows++;
      }
      if (definitions[entry] == (byte) levels.defined()) {
        bytes += coded ? Integer.BYTES : chunk.distinct().plainBytes(ids[values]);
        values++;
      }
    }
    return new Cut(from.rows() + rows, entry, values);
  }

  private void writeDictionary() {
    int count = chunk.distinct().count();
    chunk.distinct().encode(Encoding.PLAIN, IntStream.range(0, count).toArray(), 0, count, page);
    writePage(
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN)));
  }

  private void writeData(Cut from, Cut to) {
    writeLevels(chunk.repetitions(), from, to, levels.repetition());
    writeLevels(chunk.definitions(), from, to, levels.defined());
    if (isCoded()) {
      int width = Math.max(1, BitPacker.width(chunk.distinct().count() - 1L));
      page.write(width);
      HybridEncoder.encode(chunk.ids(), from.values(), to.values(), width, page);
    } else {
      chunk.distinct().encode(encoding, chunk.ids(), from.values(), to.values(), page);
    }
    int entries = to.entries() - from.entries();
    long start = storedBytes;
    writePage(
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE)));
    locations.add(new PageLocation(start, (int) (storedBytes - start), from.rows()));
    statistics.addPage(from.values(), to.values(), entries - (to.values() - from.values()));
  }

  private void writeLevels(byte[] all, Cut from, Cut to, int highest) {
    if (highest == 0) {
      return;
    }
    int[] ofPage = new int[to.entries() - from.entries()];
    for (int i = 0; i < ofPage.length; i++) {
      ofPage[i] = all[from.entries() + i] & 0xFF;
    }
    int lengthAt = page.size();
    page.writeNumber(0, Integer.BYTES);
    HybridEncoder.encode(ofPage, 0, ofPage.length, BitPacker.width(highest), page);
    page.setInt(lengthAt, page.size() - lengthAt - Integer.BYTES);
  }

  /** Compresses what {@link #page} holds, and empties it. */
  private void writePage(PageHeader header) {
    options.codec().compress(page, options.level(), compressed);
    CRC32 checksum = new CRC32();
    checksum.update(compressed.data(), 0, compressed.size());
    header
        .setUncompressed_page_size(page.size())
        .setCompressed_page_size(compressed.size())
        .setCrc((int) checksum.getValue());
    ByteSink head = new ByteSink();
    head.write(header, Util::writePageHeader);
    parts.add(head.toArray());
    parts.add(compressed.toArray());
    rawBytes += head.size() + page.size();
    storedBytes += head.size() + compressed.size();
    page.resize(0);
  }

  private ColumnMetaData metadata() {
    WrittenLeaf leaf = chunk.leaf();
    List<Encoding> encodings =
        isCoded()
            ? List.of(Encoding.PLAIN, Encoding.RLE, encoding)
            : List.of(Encoding.RLE, encoding);
    ColumnMetaData metadata =
        new ColumnMetaData(
            leaf.node().physical(),
            encodings,
            leaf.path(),
            options.codec().stored(),
            chunk.entries(),
            rawBytes,
            storedBytes,
            locations.get(0).getOffset());
    if (isCoded()) {
      metadata.setDictionary_page_offset(0);
      metadata.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
    }
    metadata.addToEncoding_stats(
        new PageEncodingStats(PageType.DATA_PAGE, encoding, locations.size()));
    return metadata.setStatistics(statistics.ofChunk());
  }
}
