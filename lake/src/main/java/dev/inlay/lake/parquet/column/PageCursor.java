package dev.inlay.lake.parquet.column;

import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.PageIndex;
import dev.inlay.lake.parquet.metadata.PageLocations;
import dev.inlay.lake.parquet.metadata.PageTrail;
import dev.inlay.lake.parquet.page.PageStream;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Moves forwards among a chunk's data pages: by headers, by the offset index or by the trail. */
final class PageCursor implements AutoCloseable {
  private final StoredFile file;
  private final RangeReader input;
  private final Chunk chunk;
  private final PageStream stream;
  private final List<PageTrail.Mark> learned = new ArrayList<>();
  private @Nullable PageLocations locations;
  private @Nullable PageTrail trail;
  private int pagesReached;

  /** The entries up to the end of the current page. A jump by the index loses count of them. */
  private long entriesReached;

  private boolean jumpedByIndex;
  private boolean ignoresIndex;
  private boolean damageUntold;
  private long pageOffset;
  private long entriesBefore;

  PageCursor(StoredFile file, RangeReader input, Chunk chunk, Allowance memory) {
    this.file = file;
    this.input = input;
    this.chunk = chunk;
    this.stream = new PageStream(file, input, chunk, memory);
  }

  PageStream stream() {
    return stream;
  }

  /** Where the current page starts in the file. */
  long pageOffset() {
    return pageOffset;
  }

  boolean hasNext() {
    return jumpedByIndex ? pagesReached < locations().count() : entriesReached < chunk.values();
  }

  /** Moves to the next data page. */
  PageHeader next() {
    PageHeader header;
    do {
      pageOffset = stream.position();
      header = stream.next();
    } while (!DataPage.isData(header));
    pagesReached++;
    entriesBefore = entriesReached;
    entriesReached += DataPage.entries(header);
    Malformed.require(
        entriesReached <= chunk.values(), "the pages have more values than the footer");
    if (chunk.leaf().levels().repetition() == 0) {
      startsWithRow(entriesBefore);
    }
    return header;
  }

  /** Says that the first entry of the current page is the first of this row. */
  void startsWithRow(long row) {
    if (pagesReached > 1 && chunk.offsetIndex() == null && pagesReached > trail().reach()) {
      learned.add(new PageTrail.Mark(pageOffset, pagesReached - 1, entriesBefore, row));
    }
  }

  /**
   * Makes the last page known to start at or before a row the next one, if that is past the current
   * page. Returns its first row, or -1 if nothing moved.
   */
  long jumpTo(long row) {
    if (chunk.pagesChained()) {
      return -1;
    }
    return chunk.needsOffsetIndex() && !ignoresIndex ? jumpByIndex(row) : jumpByTrail(row);
  }

  /** Whether the offset index has been relied on. */
  boolean followsIndex() {
    return locations != null && locations.count() > 0;
  }

  /** Goes back before the first page, from where it will move by headers. */
  void restartWithoutIndex() {
    ignoresIndex = true;
    jumpedByIndex = false;
    locations = null;
    pagesReached = 0;
    entriesReached = 0;
    learned.clear();
    stream.seek(chunk.start());
  }

  void discreditIndex() {
    PageIndex.discredit(file, chunk);
    damageUntold = true;
  }

  /** Says, once, that the offset index has been found damaged. */
  boolean takeIndexDamage() {
    boolean untold = damageUntold;
    damageUntold = false;
    return untold;
  }

  /** Whether the offset index, if it was used, has the current page ending at this row. */
  boolean agreesWithIndex(long endRow) {
    return locations == null
        || locations.count() == 0
        || (pagesReached <= locations.count() && locations.firstRows()[pagesReached] == endRow);
  }

  /** How many data pages the chunk is known to have. */
  int pagesKnown() {
    return Math.max(
        Math.max(pagesReached, chunk.map().trail().reach()),
        Math.max(chunk.dataPages(), locations == null ? 0 : locations.count()));
  }

  private long jumpByIndex(long row) {
    PageLocations known = locations();
    int target = known.count() == 0 ? -1 : known.pageOf(row);
    if (target < pagesReached) {
      return -1;
    }
    stream.seek(known.offsets()[target]);
    pagesReached = target;
    jumpedByIndex = true;
    return known.firstRows()[target];
  }

  private long jumpByTrail(long row) {
    PageTrail.Mark mark = chunk.dataPages() == 1 ? null : trail().before(row);
    if (mark == null || mark.pages() < pagesReached) {
      return -1;
    }
    stream.seek(mark.offset());
    pagesReached = mark.pages();
    entriesReached = mark.entries();
    return mark.rows();
  }

  private PageLocations locations() {
    if (locations == null) {
      locations = PageLocations.of(file, input, chunk);
      damageUntold = locations.isDamaged();
    }
    return locations;
  }

  private PageTrail trail() {
    if (trail == null) {
      PageTrail kept =
          chunk.map().trail().reach() > 0
              ? chunk.map().trail()
              : FileCache.find(file, PageTrail.class, chunk.start());
      trail = kept == null ? PageTrail.NONE : kept;
    }
    return trail;
  }

  @Override
  public void close() {
    if (!learned.isEmpty()) {
      // Of two readers at once the last wins, which at worst makes the next one walk further.
      learned.addAll(0, trail().marks());
      FileCache.put(file, chunk.start(), new PageTrail(List.copyOf(learned)));
      learned.clear();
    }
    stream.close();
  }
}
