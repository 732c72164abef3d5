package dev.inlay.lake.parquet.column;

import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.Slice;
import dev.inlay.lake.parquet.page.Codecs;
import dev.inlay.lake.parquet.page.Seams;
import dev.inlay.lake.parquet.schema.Levels;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/**
 * Cuts huge pages into slices. DuckDB writes a whole chunk as one page, often of tens of megabytes,
 * and finding a row by an index would be of little use if all of that had to be decompressed.
 */
final class SliceSurvey {
  private static final int MIN_PAGE_BYTES = 8 * Seams.BLOCK;
  private static final int SLICE_BYTES = 2 * Seams.BLOCK;

  private final Chunk chunk;
  private final PageCursor pages;
  private final List<Slice> slices = new ArrayList<>();
  private long rows;

  private SliceSurvey(Chunk chunk, PageCursor pages) {
    this.chunk = chunk;
    this.pages = pages;
  }

  /** None unless every page of the chunk can be cut. */
  static List<Slice> of(StoredFile file, RangeReader input, Chunk chunk) {
    if ((chunk.codec() != CompressionCodec.SNAPPY && chunk.codec() != CompressionCodec.UNCOMPRESSED)
        || chunk.leaf().levels().repetition() > 0
        || chunk.leaf().physical() == Type.BOOLEAN
        || chunk.allCoded()
        || chunk.decompressedBytes() / Math.max(1, chunk.dataPages()) < MIN_PAGE_BYTES) {
      return List.of();
    }
    try (PageCursor pages = new PageCursor(file, input, chunk, Allowance.ofHeap())) {
      SliceSurvey survey = new SliceSurvey(chunk, pages);
      while (pages.hasNext()) {
        if (!survey.cutPage(pages.next())) {
          return List.of();
        }
      }
      return survey.rows == chunk.rows() ? survey.slices : List.of();
    }
  }

  /** A page with a checksum is left whole, since a slice could not verify that. */
  private boolean cutPage(PageHeader header) {
    int size = header.getUncompressed_page_size();
    if (header.getType() != PageType.DATA_PAGE
        || !DataPage.isPlain(header)
        || header.isSetCrc()
        || (rows == 0 && size < MIN_PAGE_BYTES)) {
      return false;
    }
    Allowance.ofHeap().check(size, "a page");
    byte[] buffer = BufferPool.take(size);
    try {
      ByteCursor stored = pages.stream().stored(header);
      Seams seams = new Seams(stored, chunk.codec());
      Codecs.decompress(chunk.codec(), stored, buffer, 0, size);
      Levels levels = chunk.leaf().levels();
      DataPage page = DataPage.of(header, new ByteCursor(buffer, 0, size), levels, null);
      int count = DataPage.entries(header);
      return page.definitions().skipCounting(levels.defined(), count) == count
          && cutValues(page.values(), count, seams);
    } finally {
      BufferPool.give(buffer);
    }
  }

  /**
   * A slice starts at the block in which its first value starts, so neighbours overlap a little.
   */
  private boolean cutValues(ByteCursor values, int count, Seams seams) {
    boolean sized = chunk.leaf().physical() == Type.BYTE_ARRAY;
    long pageEnd = rows + count;
    Seams.Seam from = seams.reach(startOfBlock(values));
    while (rows < pageEnd && from != null) {
      long firstRow = rows;
      int lead = values.position() - from.plain();
      for (; rows < pageEnd && values.position() - from.plain() < SLICE_BYTES; rows++) {
        values.advance(sized ? values.readInt() : chunk.leaf().width());
      }
      Seams.Seam next = seams.reach(startOfBlock(values));
      Seams.Seam to = next == null ? null : seams.reach(values.position());
      if (to == null) {
        return false;
      }
      long offset = pages.stream().bodyStart() + from.stored();
      slices.add(
          new Slice(
              firstRow, offset, to.stored() - from.stored(), to.plain() - from.plain(), lead));
      from = next;
    }
    return from != null;
  }

  private static int startOfBlock(ByteCursor values) {
    return values.position() / Seams.BLOCK * Seams.BLOCK;
  }
}
