package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.BufferPool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Some rows of a huge page of plain values, which can be decompressed without the rest of it. They
 * run up to the next slice's first row.
 *
 * @param offset where its stored bytes start in the file
 * @param size of those bytes once decompressed
 * @param lead how many of these come before its first value
 */
public record Slice(long firstRow, long offset, int storedBytes, int size, int lead) {
  /** Snappy makes at most 64 bytes out of three. */
  private static final int MAX_EXPANSION = 22;

  /** Reads what {@link #write} wrote for this chunk. */
  static List<Slice> read(ByteCursor in, Chunk chunk) {
    List<Slice> slices = new ArrayList<>();
    long end = chunk.start() + chunk.storedBytes();
    long row = 0;
    long offset = chunk.start();
    for (int count = in.readCount(in.remaining()); count > 0; count--) {
      long step = in.readCount(chunk.rows() - 1 - row);
      Malformed.require(slices.isEmpty() == (step == 0), "its slices are out of order");
      row += step;
      offset += in.readCount(end - offset);
      int stored = in.readCount((int) Math.min(BufferPool.MAX_SIZE, end - offset));
      int size = in.readCount((int) Math.min(BufferPool.MAX_SIZE, (long) MAX_EXPANSION * stored));
      slices.add(new Slice(row, offset, stored, size, in.readCount(size)));
    }
    return slices;
  }

  static void write(List<Slice> slices, Chunk chunk, ByteSink out) {
    out.writeVarint(slices.size());
    Slice last = new Slice(0, chunk.start(), 0, 0, 0);
    for (Slice slice : slices) {
      out.writeVarint(slice.firstRow - last.firstRow);
      out.writeVarint(slice.offset - last.offset);
      out.writeVarint(slice.storedBytes);
      out.writeVarint(slice.size);
      out.writeVarint(slice.lead);
      last = slice;
    }
  }

  /** Which of a chunk's slices holds a row. */
  public static int holding(long row, List<Slice> slices) {
    Slice sought = new Slice(row, 0, 0, 0, 0);
    int found = Collections.binarySearch(slices, sought, Comparator.comparingLong(Slice::firstRow));
    return found < 0 ? -found - 2 : found;
  }

  public long end() {
    return offset + storedBytes;
  }
}
