package dev.inlay.lake.parquet.page;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.storage.RangeReader;

/**
 * A window onto the bytes of a chunk. It reads a little ahead, so a page brings the next header.
 */
public final class ChunkInput implements AutoCloseable {
  private static final int READ_AHEAD = 16 << 10;

  /** A larger window is given back as soon as its page is decompressed. */
  private static final int MAX_KEPT = 1 << 20;

  private static final byte[] EMPTY = new byte[BufferPool.SLACK];

  private final RangeReader reader;
  private final long chunkEnd;
  private final long fileSize;
  private byte[] window = EMPTY;
  private long windowStart;
  private int filled;

  public ChunkInput(RangeReader reader, long chunkEnd, long fileSize) {
    this.reader = reader;
    this.chunkEnd = chunkEnd;
    this.fileSize = fileSize;
  }

  /**
   * How many bytes a read at this position can have without going past the chunk's stated end, or
   * what was fetched for it.
   */
  long withinChunk(long position) {
    long atHand = reader.atHand(position);
    return Math.min(chunkEnd - position, atHand == 0 ? Long.MAX_VALUE : atHand);
  }

  /** At least {@code length} bytes from a position on. They are valid until the next call. */
  public ByteCursor read(long position, int length) {
    Malformed.require(length <= fileSize - position, "a page runs past the end of the file");
    long offset = position - windowStart;
    if (offset < 0 || offset + length > filled) {
      fill(
          position,
          (int) Math.max(length, Math.min((long) length + READ_AHEAD, withinChunk(position))));
    }
    return new ByteCursor(window, (int) (position - windowStart), filled);
  }

  private void fill(long position, int length) {
    long offset = position - windowStart;
    int held = offset >= 0 && offset < filled ? filled - (int) offset : 0;
    byte[] old = window;
    boolean grows = length > old.length - BufferPool.SLACK;
    window = grows ? BufferPool.take(length) : old;
    System.arraycopy(old, filled - held, window, 0, held);
    if (grows) {
      BufferPool.give(old);
    }
    filled = 0;
    reader.read(position + held, window, held, length - held);
    windowStart = position;
    filled = length;
  }

  /** Says that the bytes last read are no longer needed. */
  void release() {
    if (window.length > MAX_KEPT) {
      close();
    }
  }

  @Override
  public void close() {
    BufferPool.give(window);
    window = EMPTY;
    filled = 0;
  }
}
