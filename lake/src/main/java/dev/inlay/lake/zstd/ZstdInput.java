package dev.inlay.lake.zstd;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Decompresses a stream of any number of frames. One that is cut short fails. */
public final class ZstdInput extends InputStream {
  private final InputStream stored;
  private final ZstdContext context;
  private final ByteBuffer input;
  private boolean isBetweenFrames = true;

  private ZstdInput(InputStream stored, ZstdContext context, int bufferBytes) {
    this.stored = stored;
    this.context = context;
    this.input = ByteBuffer.allocate(bufferBytes).limit(0);
  }

  /** Bad data throws an {@link IOException}, or a library's own {@link RuntimeException}. */
  public static InputStream of(InputStream stored, int bufferBytes) {
    ZstdContext.Factory factory = NativeZstd.shared();
    return factory == null
        ? new ZstdInputStream(stored)
        : new ZstdInput(stored, factory.create(), bufferBytes);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    ByteBuffer output = ByteBuffer.wrap(into, at, length);
    while (length > 0 && output.position() == at) {
      boolean spent = !input.hasRemaining() && !refill();
      if (spent && isBetweenFrames) {
        return -1;
      }
      isBetweenFrames = context.decompressStep(input, output);
      if (spent && !isBetweenFrames && output.position() == at) {
        throw new EOFException("its last frame does not end");
      }
    }
    return output.position() - at;
  }

  private boolean refill() throws IOException {
    input.position(0).limit(Math.max(0, stored.read(input.array())));
    return input.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      context.close();
    }
  }
}
