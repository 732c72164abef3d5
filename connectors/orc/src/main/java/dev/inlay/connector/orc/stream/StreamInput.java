package dev.inlay.connector.orc.stream;

import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.storage.ByteRange;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.storage.common.io.DiskRangeList;

/**
 * One stream, decompressed a chunk at a time, in the form that ORC's decoders read. It fails at its
 * end, since some of their loops would never leave on a result of -1.
 */
public final class StreamInput extends InStream {
  public static final int HEADER = 3;

  /** A claim up to this size is allocated on trust. */
  private static final int FIRST_ALLOCATION = 1 << 20;

  private static final byte[] EMPTY = new byte[0];

  private final Source source;
  private final ByteRange range;
  private byte[] stored = EMPTY;
  private byte[] decompressed = EMPTY;

  /** One of those two, with the unread bytes from {@code at} up to {@code end}. */
  private byte[] chunk = EMPTY;

  private int at;
  private int end;
  private long chunkStart = -1;
  private long nextChunk;

  /** The header at {@code nextChunk} if it came with the last chunk, or else -1. */
  private int nextHeader = -1;

  StreamInput(Source source, ByteRange range) {
    super("stream", range.start(), range.length());
    this.source = source;
    this.range = range;
    this.nextChunk = range.start();
  }

  @Override
  public int read() {
    if (at == end) {
      requireMore();
    }
    return chunk[at++] & 0xFF;
  }

  /** Reads all that is asked for. */
  @Override
  public int read(byte[] into, int from, int count) {
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, requireMore());
      System.arraycopy(chunk, at, into, from + done, step);
      at += step;
      done += step;
    }
    return count;
  }

  /** The next bytes. The array grows as they come, so a false count costs no memory. */
  public byte[] take(int count) {
    byte[] taken = new byte[Math.min(count, FIRST_ALLOCATION)];
    int done = read(taken, 0, taken.length);
    while (done < count) {
      int size = (int) Math.min(count, 4L * done);
      source.memory().check(size, "Its text");
      taken = Arrays.copyOf(taken, size);
      done += read(taken, done, size - done);
    }
    return taken;
  }

  public void pass(long count) {
    for (long left = count; left > 0; ) {
      int step = (int) Math.min(left, requireMore());
      at += step;
      left -= step;
    }
  }

  /** Zero only at the end of the stream. */
  @Override
  public int available() {
    while (at == end && nextChunk < range.end()) {
      load();
    }
    return end - at;
  }

  public ByteRange range() {
    return range;
  }

  /** How many numbers of a row index {@link #seek} takes. */
  public int positions() {
    return source.compression().isChunked() ? 2 : 1;
  }

  @Override
  public void seek(PositionProvider index) {
    long distance = index.getNext();
    long within = source.compression().isChunked() ? index.getNext() : 0;
    Malformed.require(
        distance >= 0 && distance <= range.length() && within >= 0,
        "its row index points outside a stream");
    at = 0;
    if (range.start() + distance != chunkStart) {
      chunkStart = -1;
      nextChunk = range.start() + distance;
      nextHeader = -1;
      end = 0;
    }
    pass(within);
  }

  @Override
  public void close() {
    source.memory().grow((long) stored.length + decompressed.length, 0, "A chunk");
    stored = EMPTY;
    decompressed = EMPTY;
  }

  @Override
  protected void setCurrent(DiskRangeList ranges, boolean isJump) {
    throw new UnsupportedOperationException("This stream fetches its own bytes");
  }

  @Override
  public void changeIv(Consumer<byte[]> modifier) {
    throw new UnsupportedOperationException("This stream is not encrypted");
  }

  private int requireMore() {
    int more = available();
    Malformed.require(more > 0, "a stream ends before its values do");
    return more;
  }

  private void load() {
    source.cancellation().check();
    Compression compression = source.compression();
    chunkStart = nextChunk;
    at = 0;
    if (!compression.isChunked()) {
      end = (int) Math.min(compression.blockSize(), range.end() - nextChunk);
      fetch(end, 0);
      chunk = stored;
      return;
    }
    int header = takeHeader();
    end = header >>> 1;
    boolean hasNext = range.end() - nextChunk - end >= HEADER;
    fetch(end, hasNext ? HEADER : 0);
    nextHeader = hasNext ? headerAt(end) : -1;
    chunk = stored;
    if ((header & 1) == 0) {
      decompressed = withRoom(decompressed, compression.blockSize());
      end = compression.decompress(stored, end, decompressed);
      chunk = decompressed;
    }
  }

  private int takeHeader() {
    if (nextHeader >= 0) {
      nextChunk += HEADER;
      return nextHeader;
    }
    fetch(HEADER, 0);
    return headerAt(0);
  }

  private int headerAt(int from) {
    return (stored[from] & 0xFF) | (stored[from + 1] & 0xFF) << 8 | (stored[from + 2] & 0xFF) << 16;
  }

  private void fetch(int count, int ahead) {
    Malformed.require(count <= range.end() - nextChunk, "a chunk runs past the end of its stream");
    stored = withRoom(stored, count + ahead);
    source.input().read(nextChunk, stored, 0, count + ahead);
    nextChunk += count;
  }

  private byte[] withRoom(byte[] buffer, int size) {
    if (size <= buffer.length) {
      return buffer;
    }
    source.memory().grow(buffer.length, size, "A chunk");
    return new byte[size];
  }
}
