package dev.inlay.lake.parquet.page;

import dev.inlay.lake.bytes.ByteCursor;
import org.apache.parquet.format.CompressionCodec;

/**
 * A large page that is decompressed a step at a time, so that a row near its start does not pay for
 * the rest. It is valid until its {@link PageStream} moves.
 */
public final class GradualBody implements AutoCloseable {
  private static final int STEP = 32 << 10;

  private final CompressionCodec codec;
  private final ByteCursor stored;
  private final Decompression decompression;
  private final byte[] into;
  private final int start;
  private final int end;
  private int ready;

  /** A decompression that can stop and go on. */
  interface Decompression extends AutoCloseable {
    /** Fills the output up to a position at least. Returns how far it got, or -1 if it cannot. */
    int fillTo(int position);

    @Override
    default void close() {}
  }

  GradualBody(
      CompressionCodec codec,
      ByteCursor stored,
      Decompression decompression,
      byte[] into,
      int start,
      int end) {
    this.codec = codec;
    this.stored = stored;
    this.decompression = decompression;
    this.into = into;
    this.start = start;
    this.end = end;
    this.ready = start;
  }

  /** Makes the bytes before a position valid, and returns how many are. */
  public int uncover(long position) {
    if (position > ready && ready < end) {
      ready = decompression.fillTo((int) Math.min(end, position + STEP));
      if (ready < 0) {
        // The ordinary way either copes or says what is wrong.
        Codecs.decompress(codec, stored, into, start, end - start);
        ready = end;
      }
    }
    return ready;
  }

  @Override
  public void close() {
    decompression.close();
  }
}
