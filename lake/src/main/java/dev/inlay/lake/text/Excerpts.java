package dev.inlay.lake.text;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Segment;
import dev.inlay.lake.format.Segments;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some records of an addressable text, which are gathered into chunks without those between. */
public final class Excerpts implements Segments {
  /** Copying so many bytes costs less than another read of a local disk. */
  private static final int MAX_GAP_BYTES = 4 << 10;

  private final TextContents contents;
  private final Iterator<ByteRange> records;
  private final List<FileColumn> wanted;

  /** Each range is one whole record. They rise, and do not overlap. */
  public Excerpts(TextContents contents, Iterator<ByteRange> records, List<FileColumn> wanted) {
    this.contents = contents;
    this.records = records;
    this.wanted = wanted;
  }

  @Override
  public @Nullable Segment next() {
    List<ByteRange> taken = new ArrayList<>();
    List<ByteRange> reads = new ArrayList<>();
    long bytes = 0;
    while (bytes < Chunks.CHUNK_BYTES && records.hasNext()) {
      ByteRange record = records.next();
      int last = reads.size() - 1;
      if (last >= 0 && record.start() - reads.get(last).end() <= MAX_GAP_BYTES) {
        bytes += record.end() - reads.get(last).end();
        reads.set(last, new ByteRange(reads.get(last).start(), record.end()));
      } else {
        bytes += record.length();
        reads.add(record);
      }
      taken.add(record);
    }
    return taken.isEmpty() ? null : new Excerpt(taken, reads, (int) bytes);
  }

  private final class Excerpt implements Segment {
    private final List<ByteRange> taken;
    private final List<ByteRange> reads;
    private final int readBytes;

    Excerpt(List<ByteRange> taken, List<ByteRange> reads, int readBytes) {
      this.taken = taken;
      this.reads = reads;
      this.readBytes = readBytes;
    }

    @Override
    public long estimatedRows() {
      return taken.size();
    }

    @Override
    public long memory() {
      return (long) TextContents.MEMORY_PER_BYTE * readBytes;
    }

    @Override
    public List<ByteRange> unreadBytes() {
      return reads;
    }

    @Override
    public Cursor open(RangeReader input, QueryContext context) {
      return Parsing.of(gather(input, context), chunk -> contents.syntax().parse(chunk, wanted));
    }

    /**
     * Records move down over the gaps. Each may gain a line feed, so that the last of the file ends
     * and a carriage return does not pair with the next record's first byte.
     */
    private Chunk gather(RangeReader input, QueryContext context) {
      byte[] bytes = BufferPool.take(readBytes + taken.size());
      int[] starts = new int[taken.size()];
      int filled = 0;
      int next = 0;
      int landing = taken.size();
      for (ByteRange read : reads) {
        input.read(read.start(), bytes, landing, (int) read.length());
        for (; next < starts.length && taken.get(next).end() <= read.end(); next++) {
          ByteRange record = taken.get(next);
          int from = landing + (int) (record.start() - read.start());
          System.arraycopy(bytes, from, bytes, filled, (int) record.length());
          starts[next] = filled;
          filled += (int) record.length();
          if (bytes[filled - 1] != '\n') {
            bytes[filled++] = '\n';
          }
        }
        landing += (int) read.length();
      }
      return new Chunk(contents.text(), bytes, filled, at -> offsetOf(at, starts), context);
    }

    private long offsetOf(int position, int[] starts) {
      int found = Arrays.binarySearch(starts, position);
      int record = found < 0 ? -found - 2 : found;
      return taken.get(record).start() + position - starts[record];
    }
  }
}
