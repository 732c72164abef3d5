package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Where pages start in a chunk with no offset index, for which it serves as one. Readers leave a
 * trail as far as they come, and a sidecar index keeps a whole one.
 *
 * @param marks in order, for the pages that start with a whole row
 */
public record PageTrail(List<Mark> marks) implements FileCache.Part {
  public static final PageTrail NONE = new PageTrail(List.of());

  private static final int BYTES_PER_MARK = 48;

  /** Where a data page starts in the file, and what comes before it in its chunk. */
  public record Mark(long offset, int pages, long entries, long rows) {}

  /** Reads what {@link #write} wrote for this chunk. */
  public static PageTrail read(ByteCursor in, Chunk chunk) {
    List<Mark> marks = new ArrayList<>();
    Mark last = new Mark(0, 0, 0, 0);
    for (int count = in.readCount(in.remaining()); count > 0; count--) {
      Mark mark =
          new Mark(
              last.offset + in.readCount(chunk.start() + chunk.storedBytes() - 1 - last.offset),
              last.pages + in.readCount(Integer.MAX_VALUE - 1 - last.pages),
              last.entries + in.readCount(chunk.values() - last.entries),
              last.rows + in.readCount(chunk.rows() - 1 - last.rows));
      Malformed.require(
          marks.isEmpty()
              ? mark.offset >= chunk.start() && mark.entries == 0 && mark.rows == 0
              : mark.offset > last.offset && mark.pages > last.pages && mark.rows > last.rows,
          "its pages are out of order");
      marks.add(mark);
      last = mark;
    }
    return new PageTrail(marks);
  }

  public void write(ByteSink out) {
    out.writeVarint(marks.size());
    Mark last = new Mark(0, 0, 0, 0);
    for (Mark mark : marks) {
      out.writeVarint(mark.offset - last.offset);
      out.writeVarint(mark.pages - last.pages);
      out.writeVarint(mark.entries - last.entries);
      out.writeVarint(mark.rows - last.rows);
      last = mark;
    }
  }

  /** How many of the chunk's pages lie at or before the last mark. */
  public int reach() {
    return marks.isEmpty() ? 0 : marks.get(marks.size() - 1).pages() + 1;
  }

  /** The last page known to start at or before a row. */
  public @Nullable Mark before(long row) {
    int from = 0;
    int to = marks.size();
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (marks.get(middle).rows() <= row) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from == 0 ? null : marks.get(from - 1);
  }

  /** A whole trail as locations, in which the pages from one mark to the next count as one. */
  public PageLocations locations(long rows) {
    return new PageLocations(
        marks.stream().mapToLong(Mark::offset).toArray(),
        LongStream.concat(marks.stream().mapToLong(Mark::rows), LongStream.of(rows)).toArray(),
        false);
  }

  @Override
  public long retainedBytes() {
    return (long) BYTES_PER_MARK * marks.size();
  }
}
