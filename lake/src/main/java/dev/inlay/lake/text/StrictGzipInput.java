package dev.inlay.lake.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Gzip that must end where its file does. The JDK takes a later member with a damaged header for
 * the end, which would drop the rest of a log in silence.
 */
final class StrictGzipInput extends GZIPInputStream {
  private static final int TRAILER_BYTES = 8;

  private boolean checked;

  StrictGzipInput(InputStream stored, int bufferBytes) throws IOException {
    super(stored, bufferBytes);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = super.read(into, at, length);
    if (count < 0 && !checked) {
      checked = true;
      requirePadding(len - inf.getRemaining() + TRAILER_BYTES, len);
      for (int filled = in.read(buf); filled >= 0; filled = in.read(buf)) {
        requirePadding(0, filled);
      }
    }
    return count;
  }

  /** Tapes and some archivers fill their last block with zeros. */
  private void requirePadding(int from, int to) throws ZipException {
    for (int at = from; at < to; at++) {
      if (buf[at] != 0) {
        throw new ZipException("what follows a gzip member is not another");
      }
    }
  }
}
