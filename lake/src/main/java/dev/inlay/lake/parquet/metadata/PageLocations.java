package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;

/**
 * A chunk's offset index: where each data page starts, in the file and in rows.
 *
 * @param firstRows one more than there are pages, ending with the number of rows
 */
public record PageLocations(long[] offsets, long[] firstRows, boolean isDamaged)
    implements FileCache.Part {
  public static final PageLocations DAMAGED = new PageLocations(new long[0], new long[1], true);
  private static final PageLocations NONE = new PageLocations(new long[0], new long[1], false);

  /** The chunk's locations, which have no pages if it has no index or one that cannot be right. */
  public static PageLocations of(StoredFile file, RangeReader reader, Chunk chunk) {
    Extent extent = chunk.offsetIndex();
    if (extent == null) {
      return NONE;
    }
    if (!extent.isPossible()) {
      return DAMAGED;
    }
    if (!extent.isAtHand(reader)) {
      return Objects.requireNonNullElse(
          FileCache.find(file, PageLocations.class, chunk.start()), NONE);
    }
    return FileCache.get(
        file, PageLocations.class, chunk.start(), () -> read(extent.read(reader), chunk));
  }

  private static PageLocations read(ByteCursor input, Chunk chunk) {
    OffsetIndex index = new OffsetIndex();
    if (!Thrift.parseOptional(index, input)) {
      return DAMAGED;
    }
    int count = index.getPage_locationsSize();
    long[] offsets = new long[count];
    long[] firstRows = new long[count + 1];
    long end = chunk.start();
    for (int page = 0; page < count; page++) {
      PageLocation location = index.getPage_locations().get(page);
      if (location.getOffset() < end || location.getOffset() >= chunk.limit()) {
        return DAMAGED;
      }
      end = location.getOffset() + location.getCompressed_page_size();
      offsets[page] = location.getOffset();
      firstRows[page] = location.getFirst_row_index();
    }
    firstRows[count] = chunk.rows();
    boolean sound =
        count > 0
            && firstRows[0] == 0
            && rises(firstRows)
            && rises(offsets)
            && end <= chunk.limit()
            && offsets[count - 1] < chunk.start() + chunk.storedBytes();
    return sound ? new PageLocations(offsets, firstRows, false) : DAMAGED;
  }

  private static boolean rises(long[] values) {
    return IntStream.range(1, values.length).allMatch(i -> values[i - 1] < values[i]);
  }

  public int count() {
    return offsets.length;
  }

  /** The page that holds a row. */
  public int pageOf(long row) {
    int found = Arrays.binarySearch(firstRows, row);
    return found < 0 ? -found - 2 : found;
  }

  @Override
  public long retainedBytes() {
    return 2L * Long.BYTES * firstRows.length;
  }
}
