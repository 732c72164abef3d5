package dev.inlay.connector.feather;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.storage.ByteRange;

/**
 * One buffer of an array, read at any position. A compressed one is decompressed whole when first
 * used. Any other is seen through a window, so its size does not matter.
 */
final class Buffer {
  /** After the window's bytes, so that a word can be loaded, or two copied, at any of them. */
  static final int SLACK = 16;

  private static final int MIN_WINDOW = 4 << 10;
  private static final int MAX_WINDOW = 128 << 10;

  /** In place of the size of a buffer that was not worth compressing. */
  private static final long LEFT_AS_IS = -1;

  private static final byte[] NONE = {};

  private final Source source;

  /** Not {@link Codec#NONE} until the stored bytes have been looked at. */
  private Codec pending;

  private long start;
  private long size;
  private boolean isDecompressed;
  private byte[] window = NONE;
  private long windowStart;
  private int windowLength;

  Buffer(ByteRange stored, Codec codec, Source source) {
    this.source = source;
    this.start = stored.start();
    this.size = stored.length();
    this.pending = size == 0 ? Codec.NONE : codec;
  }

  /** The array that the last {@link #locate} referred to. */
  byte[] window() {
    return window;
  }

  /** Where a few of its bytes lie in the {@link #window}. */
  int locate(long position, int length) {
    long at = position - windowStart;
    return at >= 0 && at <= windowLength - length ? (int) at : move(position, length);
  }

  boolean bit(int index) {
    int at = locate(index >>> 3, 1);
    return (window[at] >> (index & 7) & 1) != 0;
  }

  /** Once it is decompressed. */
  long size() {
    if (pending != Codec.NONE) {
      unpack();
    }
    return size;
  }

  /** Fails unless it has these bytes. */
  void require(long position, long length) {
    Malformed.require(
        position >= 0 && length >= 0 && length <= size() - position,
        "a value lies outside its buffer");
  }

  void copy(long position, byte[] into, int at, int length) {
    require(position, length);
    if (!isDecompressed && length > MAX_WINDOW / 4) {
      source.input().read(start + position, into, at, length);
    } else if (length > 0) {
      int from = locate(position, length);
      System.arraycopy(window, from, into, at, length);
    }
  }

  /** Frees the window, unless it would be dear to get back. */
  void release() {
    if (!isDecompressed) {
      source.memory().grow(window.length, 0, "a buffer");
      window = NONE;
      windowLength = 0;
    }
  }

  private int move(long position, int length) {
    require(position, length);
    if (isDecompressed) {
      return (int) position;
    }
    // The window widens while reads go forwards. Past what a remote scan has planned, a read costs
    // a round trip whatever its size.
    long step = position - windowStart;
    boolean goesOn = step >= 0 && step < windowLength + MAX_WINDOW / 2;
    long atHand = source.input().atHand(start + position);
    long wanted = atHand == 0 ? MAX_WINDOW : Math.min(atHand, goesOn ? 4L * windowLength : 0);
    wanted = Math.max(Math.min(wanted, MAX_WINDOW), Math.min(MIN_WINDOW, atHand));
    int bytes = (int) Math.min(Math.max(wanted, length), size - position);
    if (window.length < bytes + SLACK) {
      source.memory().grow(window.length, bytes + SLACK, "a buffer");
      window = new byte[bytes + SLACK];
    }
    source.input().read(start + position, window, 0, bytes);
    windowStart = position;
    windowLength = bytes;
    return 0;
  }

  /** The stored bytes start with the size that they will have. */
  private void unpack() {
    Codec codec = pending;
    Malformed.require(size >= Long.BYTES, "a compressed buffer has no size");
    long plain = ByteCursor.longAt(Message.bytes(source.input(), start, Long.BYTES), 0);
    start += Long.BYTES;
    size -= Long.BYTES;
    pending = Codec.NONE;
    if (plain == LEFT_AS_IS) {
      return;
    }
    Malformed.require(
        plain >= 0 && plain <= codec.mostFrom(size), "a compressed buffer has a wrong size");
    Limit.VALUE_SIZE.check(Math.max(plain, size), "a compressed buffer");
    source.memory().check(plain + size, "a compressed buffer");
    source.memory().grow(0, plain, "a compressed buffer");
    source.cancellation().check();
    byte[] stored = new byte[(int) size + SLACK];
    window = new byte[(int) plain + SLACK];
    if (plain > 0) {
      source.input().read(start, stored, 0, (int) size);
      codec.decompress(stored, (int) size, window, (int) plain);
    }
    size = plain;
    windowLength = (int) plain;
    isDecompressed = true;
  }
}
