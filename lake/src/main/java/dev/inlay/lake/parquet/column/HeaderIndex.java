package dev.inlay.lake.parquet.column;

import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.PageIndex;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Statistics;

/**
 * Stands in for a column index where the statistics are in the page headers, as Arrow puts them.
 * That takes a small read for each page, once for a version of the file, so it is not done for
 * remote files.
 */
public final class HeaderIndex {
  private HeaderIndex() {}

  /** The chunk's index, which has no pages if its first has no statistics or any is damaged. */
  public static PageIndex of(StoredFile file, RangeReader input, Chunk chunk) {
    if (chunk.dataPages() == 1
        || file.storage().isRemote()
        || chunk.leaf().levels().repetition() > 0
        || !chunk.bounds().trusted()) {
      return PageIndex.NONE;
    }
    return FileCache.get(
        file,
        PageIndex.class,
        chunk.start(),
        () -> {
          try (PageCursor cursor = new PageCursor(file, input, chunk, Allowance.ofHeap())) {
            return walk(cursor, chunk);
          } catch (Malformed e) {
            // If a row needs the page, reading it reports the damage.
            return PageIndex.NONE;
          }
        });
  }

  private static PageIndex walk(PageCursor cursor, Chunk chunk) {
    List<PageFacts> pages = new ArrayList<>();
    long boundBytes = 0;
    long row = 0;
    while (row < chunk.rows()) {
      PageHeader header = cursor.next();
      Statistics statistics = DataPage.statistics(header);
      if (statistics == null && row == 0) {
        return PageIndex.NONE;
      }
      int rows = DataPage.entries(header);
      if (rows > 0) {
        pages.add(new PageFacts(row, row + rows, chunk.bounds().of(statistics, rows).possible()));
      }
      boundBytes += cursor.stream().headerBytes();
      row += rows;
      if (!Allowance.spares(PageIndex.weigh(pages.size(), boundBytes))) {
        return PageIndex.NONE;
      }
    }
    return row == chunk.rows() ? PageIndex.of(pages, boundBytes) : PageIndex.NONE;
  }
}
