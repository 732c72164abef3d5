package dev.inlay.connector.avro;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.fetch.StoredInput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the framing of a file in order: the parts of its header, and its blocks as stored. */
final class Container implements AutoCloseable {
  private static final int BUFFER_BYTES = 32 << 10;
  private static final int MAX_NUMBER_BYTES = 10;

  private final StoredInput stored;
  private final long end;
  private final byte[] buffer;
  private Input buffered;

  /** Where in the file the bytes that are not yet buffered start. */
  private long unread;

  /** Some whole records, still compressed. */
  record Block(long rows, byte[] stored) {}

  /** {@code stored} holds the bytes of the file from {@code start} to its {@code end}. */
  Container(StoredInput stored, long start, long end) {
    this.stored = stored;
    this.unread = start;
    this.end = end;
    this.buffer = new byte[(int) Math.min(BUFFER_BYTES, end - start)];
    this.buffered = new Input(buffer, 0);
  }

  long position() {
    return unread - buffered.remaining();
  }

  long remaining() {
    return end - position();
  }

  long readLong() {
    buffer(MAX_NUMBER_BYTES);
    Malformed.require(remaining() > 0, "it is cut short");
    return buffered.readLong();
  }

  /** Fails unless the file has so many more bytes. */
  int checkLength(long length, Limit limit, String subject) {
    Malformed.require(
        length >= 0 && length <= remaining(), "it is cut short, or a length is wrong");
    limit.check(length, subject);
    return (int) length;
  }

  byte[] readBytes(int length) {
    Malformed.require(length <= remaining(), "it is cut short");
    byte[] bytes = new byte[length];
    buffer(Math.min(length, buffer.length / 2));
    int atHand = Math.min(length, buffered.remaining());
    System.arraycopy(buffer, buffered.advance(atHand), bytes, 0, atHand);
    fill(bytes, atHand, length - atHand);
    return bytes;
  }

  /** Moves past bytes that {@link #checkLength} has passed. */
  void skip(int length) {
    for (int left = length; left > 0; left -= BUFFER_BYTES) {
      readBytes(Math.min(left, BUFFER_BYTES));
    }
  }

  /** The next block, or null at the end of the file. */
  @Nullable Block readBlock(byte[] sync, Allowance memory) {
    if (remaining() == 0) {
      return null;
    }
    long start = position();
    long rows = readLong();
    Malformed.require(rows >= 0 && rows <= Integer.MAX_VALUE, "a block's row count is wrong");
    int length = checkLength(readLong(), Limit.VALUE_SIZE, "a block");
    memory.check(length, "a block");
    byte[] bytes = readBytes(length);
    if (!Arrays.equals(readBytes(sync.length), sync)) {
      throw new Malformed("the block at byte " + start + " does not end with the sync marker");
    }
    return new Block(rows, bytes);
  }

  /** Guesses the rest of the file's rows from the start of its next block. */
  long estimateRows() {
    long bytes = remaining();
    if (bytes == 0) {
      return 0;
    }
    double rows = Math.max(1, Math.min(Integer.MAX_VALUE, readLong()));
    double stored = Math.max(0, readLong()) + (double) Header.SYNC_BYTES;
    return (long) Math.max(1, Math.min(1e15, rows * bytes / stored));
  }

  @Override
  public void close() {
    stored.close();
  }

  /** Has at least so many bytes in the buffer, or all that are left. */
  private void buffer(int least) {
    int kept = buffered.remaining();
    if (kept < least && unread < end) {
      System.arraycopy(buffer, buffered.advance(kept), buffer, 0, kept);
      int more = (int) Math.min(buffer.length - kept, end - unread);
      fill(buffer, kept, more);
      buffered = new Input(buffer, kept + more);
    }
  }

  private void fill(byte[] into, int at, int length) {
    if (length > 0) {
      unread += stored.read(into, at, length);
    }
  }
}
