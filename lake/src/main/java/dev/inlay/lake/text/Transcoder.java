package dev.inlay.lake.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;

/** Text of another encoding, as UTF-8. What is not text in that encoding fails. */
final class Transcoder extends InputStream {
  private static final int CHARACTERS = 8192;

  private final Reader source;
  private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
  private final CharBuffer characters = CharBuffer.allocate(CHARACTERS);
  private final ByteBuffer bytes = ByteBuffer.allocate(3 * CHARACTERS).limit(0);

  Transcoder(InputStream encoded, Charset charset) {
    this.source = new InputStreamReader(encoded, charset.newDecoder());
  }

  @Override
  public int read() throws IOException {
    return fill() ? bytes.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, bytes.remaining());
    bytes.get(into, at, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!bytes.hasRemaining()) {
      if (source.read(characters) < 0) {
        return false;
      }
      // Half of a surrogate pair stays behind for the next round.
      encoder.encode(characters.flip(), bytes.clear(), false);
      characters.compact();
      bytes.flip();
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
