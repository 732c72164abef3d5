package dev.inlay.lake.parquet.metadata;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnIndex;
import org.jspecify.annotations.Nullable;

/** A chunk's column index: what each of its pages may hold. */
public record PageIndex(List<PageFacts> pages, long retainedBytes, boolean isDamaged)
    implements FileCache.Part {
  public static final PageIndex NONE = new PageIndex(List.of(), 0, false);
  private static final PageIndex DAMAGED = new PageIndex(List.of(), 0, true);
  private static final int BYTES_PER_PAGE = 200;

  /** The chunk's index, which has no pages if there is none or it contradicts itself. */
  public static PageIndex of(StoredFile file, RangeReader reader, Chunk chunk) {
    Extent extent = chunk.columnIndex();
    if (extent == null || chunk.leaf().levels().repetition() > 0) {
      return NONE;
    }
    if (!extent.isPossible()) {
      return DAMAGED;
    }
    if (!extent.isAtHand(reader)) {
      return Objects.requireNonNullElse(FileCache.find(file, PageIndex.class, chunk.start()), NONE);
    }
    PageLocations locations = PageLocations.of(file, reader, chunk);
    if (locations.count() == 0) {
      return locations.isDamaged() ? DAMAGED : NONE;
    }
    return FileCache.get(
        file, PageIndex.class, chunk.start(), () -> read(extent.read(reader), locations, chunk));
  }

  /** Keeps later readers from a chunk's indexes, once its pages have shown them to be wrong. */
  public static void discredit(StoredFile file, Chunk chunk) {
    FileCache.put(file, chunk.start(), PageLocations.DAMAGED);
    if (chunk.columnIndex() != null) {
      FileCache.put(file, chunk.start(), DAMAGED);
    }
  }

  private static PageIndex read(ByteCursor input, PageLocations locations, Chunk chunk) {
    ColumnIndex index = new ColumnIndex();
    if (!Thrift.parseOptional(index, input)) {
      return DAMAGED;
    }
    List<PageFacts> pages;
    try {
      pages = convert(index, locations, chunk.bounds());
    } catch (Malformed e) {
      // Writers that kept no statistics have called every page a page of NULLs.
      return index.getNull_pages().contains(false) ? DAMAGED : NONE;
    }
    ColumnFacts facts = chunk.facts();
    boolean agrees =
        pages.isEmpty()
            || !facts.exactBounds()
            || (mayHold(pages, facts.lowest()) && mayHold(pages, facts.highest()));
    return agrees ? of(pages, input.position()) : DAMAGED;
  }

  private static boolean mayHold(List<PageFacts> pages, @Nullable Object value) {
    return pages.stream().anyMatch(page -> page.possible().contains(value));
  }

  /** An index of pages whose bounds take at most {@code boundBytes} in all. */
  public static PageIndex of(List<PageFacts> pages, long boundBytes) {
    return new PageIndex(List.copyOf(pages), weigh(pages.size(), boundBytes), false);
  }

  /** The memory that such an index takes. */
  public static long weigh(int pages, long boundBytes) {
    return boundBytes + (long) BYTES_PER_PAGE * pages;
  }

  private static List<PageFacts> convert(
      ColumnIndex index, PageLocations locations, Bounds bounds) {
    int count = locations.count();
    Malformed.require(
        index.getNull_pagesSize() == count
            && index.getMin_valuesSize() == count
            && index.getMax_valuesSize() == count,
        "the indexes differ in their number of pages");
    List<PageFacts> pages = new ArrayList<>();
    for (int page = 0; page < count; page++) {
      long from = locations.firstRows()[page];
      long to = locations.firstRows()[page + 1];
      long stated =
          index.getNull_countsSize() == count
              ? index.getNull_counts().get(page)
              : ColumnFacts.UNKNOWN_COUNT;
      long nulls = bounds.nullCount(stated, to - from);
      if (!index.getNull_pages().get(page)) {
        Range range =
            bounds.range(
                bytes(index.getMin_values().get(page)), bytes(index.getMax_values().get(page)));
        boolean withoutNan =
            index.getNan_countsSize() == count && index.getNan_counts().get(page) == 0;
        pages.add(new PageFacts(from, to, bounds.possible(range, nulls != 0, withoutNan)));
      } else if (nulls == to - from) {
        pages.add(new PageFacts(from, to, ValueSet.ONLY_NULL));
      } else {
        Malformed.require(nulls == ColumnFacts.UNKNOWN_COUNT, "a page of NULLs has values");
        return List.of();
      }
    }
    return pages;
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
