package dev.inlay.lake.parquet.column;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.decode.HybridDecoder;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.PageMap;
import dev.inlay.lake.parquet.metadata.PageTrail;
import dev.inlay.lake.parquet.metadata.Slice;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;

/** Walks all the pages of a chunk, to learn where its rows lie. */
public final class PageSurvey {
  private PageSurvey() {}

  /**
   * The map is empty for a chunk that needs none, and for a damaged one, which those who read its
   * rows will report.
   */
  public static PageMap of(StoredFile file, RangeReader input, Chunk chunk) {
    try (ChunkReader reader =
        new ChunkReader(file, input, chunk, Allowance.ofHeap(), Cancellation.none())) {
      List<Slice> slices = SliceSurvey.of(file, input, chunk);
      // Even beside an offset index, which would cost a remote lookup one more round trip.
      boolean needsTrail = slices.isEmpty() && chunk.dataPages() != 1 && !chunk.pagesChained();
      return new PageMap(needsTrail ? walk(reader, chunk) : PageTrail.NONE, slices);
    } catch (Malformed e) {
      return PageMap.NONE;
    } catch (InlayException e) {
      if (e.code() != ErrorCode.UNSUPPORTED && e.code() != ErrorCode.OUT_OF_MEMORY) {
        throw e;
      }
      return PageMap.NONE;
    }
  }

  private static PageTrail walk(ChunkReader reader, Chunk chunk) {
    List<PageTrail.Mark> marks = new ArrayList<>();
    long entries = 0;
    long rows = 0;
    for (int page = 0; reader.hasNextPage(); page++) {
      int count = reader.nextPage();
      int started = count;
      boolean startsWithRow = count > 0;
      if (count > 0 && chunk.leaf().levels().repetition() > 0) {
        HybridDecoder repetitions = reader.page().repetitions();
        startsWithRow = repetitions.skipCounting(0, 1) == 1;
        started = (startsWithRow ? 1 : 0) + repetitions.skipCounting(0, count - 1);
      }
      if (startsWithRow) {
        marks.add(new PageTrail.Mark(reader.pageOffset(), page, entries, rows));
      }
      entries += count;
      rows += started;
    }
    boolean sound = rows == chunk.rows() && entries == chunk.values();
    return sound && marks.size() > 1 && marks.get(0).entries() == 0
        ? new PageTrail(marks)
        : PageTrail.NONE;
  }
}
