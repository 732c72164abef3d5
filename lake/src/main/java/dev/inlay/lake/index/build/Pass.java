package dev.inlay.lake.index.build;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * Reads a file once from front to back, in large pieces, and hashes it on the way. What is read
 * through it in that order costs no request of its own.
 */
final class Pass implements RangeReader {
  private static final int PIECES_PER_ROUND_TRIP = 8;
  private static final int MIN_PIECE_BYTES = 256 << 10;

  private final StoredFile file;
  private final QueryContext context;
  private final RangeReader input;
  private final MessageDigest digest = sha256();
  private final byte[] window;
  private long start;
  private int filled;

  Pass(StoredFile file, QueryContext context) {
    this.file = file;
    this.context = context;
    this.input = new LazyRangeReader(file, context);
    long piece = Math.max(MIN_PIECE_BYTES, PIECES_PER_ROUND_TRIP * file.storage().roundTripBytes());
    this.window = new byte[(int) Math.min(file.size(), piece)];
  }

  @Override
  public void read(long position, byte[] into, int at, int length) {
    file.checkRange(position, length);
    int done = (int) Math.max(0, Math.min(length, start - position));
    if (done > 0) {
      input.read(position, into, at, done);
    }
    while (done < length) {
      while (position + done >= start + filled) {
        advance();
      }
      int from = (int) (position + done - start);
      int count = Math.min(length - done, filled - from);
      System.arraycopy(window, from, into, at + done, count);
      done += count;
    }
  }

  /** Reads what is left, and returns the SHA-256 of the whole file. */
  Bytes finish() {
    while (start + filled < file.size()) {
      advance();
    }
    return new Bytes(digest.digest());
  }

  @Override
  public void close() {
    input.close();
  }

  private void advance() {
    context.cancellation().check();
    start += filled;
    filled = (int) Math.min(window.length, file.size() - start);
    input.read(start, window, 0, filled);
    digest.update(window, 0, filled);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
