package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.parquet.schema.Node;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * One leaf's data in one row group.
 *
 * @param values how many entries its pages hold, NULLs included
 * @param dataStart where the dictionary ends, or {@code start} if the footer does not say
 * @param storedBytes may be too low: early parquet-mr left out the dictionary page's header
 * @param limit where the next chunk starts or the file ends, which no page can pass
 * @param dataPages how many there are, or zero if the footer does not say
 * @param allCoded whether every value is certain to be in the dictionary
 * @param pagesChained whether a page can only be decoded after the one before it
 * @param map what a sidecar adds to all this
 */
public record Chunk(
    Node.Leaf leaf,
    Bounds bounds,
    CompressionCodec codec,
    long rows,
    long values,
    long start,
    long dataStart,
    long storedBytes,
    long limit,
    long decompressedBytes,
    int dataPages,
    boolean allCoded,
    boolean pagesChained,
    ColumnFacts facts,
    @Nullable Extent bloomFilter,
    @Nullable Extent columnIndex,
    @Nullable Extent offsetIndex,
    PageMap map) {
  /** Whether it has an offset index, and nothing else says where its rows lie. */
  public boolean needsOffsetIndex() {
    return offsetIndex != null && dataPages != 1 && map.isEmpty();
  }

  public Chunk with(PageMap known) {
    return new Chunk(
        leaf,
        bounds,
        codec,
        rows,
        values,
        start,
        dataStart,
        storedBytes,
        limit,
        decompressedBytes,
        dataPages,
        allCoded,
        pagesChained,
        facts,
        bloomFilter,
        columnIndex,
        offsetIndex,
        known);
  }
}
