package dev.inlay.lake.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Range;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.column.ChunkReader;
import dev.inlay.lake.parquet.metadata.BloomFilter;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.Extent;
import dev.inlay.lake.parquet.metadata.PageIndex;
import dev.inlay.lake.parquet.metadata.PageLocations;
import dev.inlay.lake.parquet.metadata.Slice;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;

/** Where in its file a reader of a chunk will go, so that a remote file can be fetched ahead. */
record ChunkBytes(StoredFile file, RangeReader input, Chunk chunk) {
  /** What old writers' filters begin with. They do not state their length in the footer. */
  private static final int BLOOM_HEADER_BYTES = 64;

  /** The evidence that is not cached. A bloom filter, or else a dictionary, is only for values. */
  List<ByteRange> evidence(boolean forValues) {
    List<ByteRange> ranges = new ArrayList<>();
    Extent bloom = chunk.bloomFilter();
    if (forValues && bloom != null) {
      if (isToFetch(BloomFilter.class, bloom)) {
        int length = bloom.length() == 0 ? BLOOM_HEADER_BYTES : bloom.length();
        ranges.add(new ByteRange(bloom.offset(), Math.min(file.size(), bloom.offset() + length)));
      }
    } else if (forValues && chunk.allCoded() && !ChunkReader.hasCachedDictionary(file, chunk)) {
      ranges.add(new ByteRange(chunk.start(), chunk.dataStart()));
    }
    Extent bounds = chunk.columnIndex();
    Extent locations = chunk.offsetIndex();
    if (bounds != null && locations != null && isToFetch(PageIndex.class, bounds)) {
      ranges.add(bounds.range());
      ranges.addAll(offsetIndex());
    }
    return ranges;
  }

  /** The offset index, if a reader needs it and it is not cached. */
  List<ByteRange> pageMap() {
    return chunk.needsOffsetIndex() ? offsetIndex() : List.of();
  }

  private List<ByteRange> offsetIndex() {
    Extent locations = chunk.offsetIndex();
    return locations == null || !isToFetch(PageLocations.class, locations)
        ? List.of()
        : List.of(locations.range());
  }

  /** The dictionary, and the pages of these rows. Without their locations at hand, all pages. */
  List<ByteRange> data(List<Range> rows) {
    if (!chunk.map().slices().isEmpty()) {
      return slicesOf(rows);
    }
    long end = chunk.start() + chunk.storedBytes();
    PageLocations pages =
        chunk.map().trail().reach() > 0
            ? chunk.map().trail().locations(chunk.rows())
            : PageLocations.of(file, input, chunk);
    boolean jumps = pages.count() > 0 && !chunk.pagesChained();
    long dataStart = jumps ? pages.offsets()[0] : chunk.dataStart();
    // A reader goes back for the dictionary, so that is a range of its own.
    List<ByteRange> ranges = new ArrayList<>(List.of(new ByteRange(chunk.start(), dataStart)));
    if (!jumps) {
      ranges.add(new ByteRange(dataStart, end));
      return ranges;
    }
    // Only the next page shows that a list has ended.
    int extra = chunk.leaf().levels().repetition() > 0 ? 1 : 0;
    for (Range range : rows) {
      long from = pages.offsets()[pages.pageOf((Long) requireNonNull(range.low()))];
      int after = pages.pageOf((Long) requireNonNull(range.high()) - 1) + 1 + extra;
      long to = after < pages.count() ? pages.offsets()[after] : end;
      boolean continues = ranges.size() > 1 && from <= ranges.get(ranges.size() - 1).end();
      ranges.add(new ByteRange(continues ? ranges.remove(ranges.size() - 1).start() : from, to));
    }
    return ranges;
  }

  /** Neighbouring slices overlap, and a reader does not go back, so they make one range. */
  private List<ByteRange> slicesOf(List<Range> rows) {
    List<Slice> slices = chunk.map().slices();
    List<ByteRange> ranges = new ArrayList<>();
    for (Range range : rows) {
      long from = slices.get(Slice.holding((Long) requireNonNull(range.low()), slices)).offset();
      long to = slices.get(Slice.holding((Long) requireNonNull(range.high()) - 1, slices)).end();
      boolean continues = !ranges.isEmpty() && from <= ranges.get(ranges.size() - 1).end();
      ranges.add(new ByteRange(continues ? ranges.remove(ranges.size() - 1).start() : from, to));
    }
    return ranges;
  }

  private boolean isToFetch(Class<? extends FileCache.Part> kind, Extent extent) {
    return extent.isPossible() && FileCache.find(file, kind, chunk.start()) == null;
  }
}
