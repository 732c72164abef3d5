package dev.inlay.lake.parquet.page;

import dev.inlay.lake.bytes.Malformed;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.brotli.dec.BrotliInputStream;

/**
 * The codecs, for connectors, which cannot see the driver's libraries. Each method decompresses the
 * first {@code length} bytes of {@code data}, and returns how many it produced. Bad data, and more
 * output than there is room for, give a {@link RuntimeException} or an {@link IOException}.
 */
public final class Blocks {
  private Blocks() {}

  public static int snappy(byte[] data, int length, byte[] into) {
    long size = 0;
    int next = 0x80;
    for (int at = 0; next >= 0x80 && at < Math.min(length, 5); at++) {
      next = data[at] & 0xFF;
      size |= (next & 0x7FL) << (7 * at);
    }
    Malformed.require(size <= into.length, "a block is larger than it may be");
    int produced = SnappyCodec.decompress(data, 0, length, into, 0, (int) size);
    Malformed.require(produced == size, "a block is cut short");
    return produced;
  }

  public static int zstd(byte[] data, int length, byte[] into) {
    return ZstdCodec.decompress(data, 0, length, into, 0, into.length);
  }

  public static int lz4(byte[] data, int length, byte[] into) {
    return new Lz4Decompressor().decompress(data, 0, length, into, 0, into.length);
  }

  public static int lzo(byte[] data, int length, byte[] into) {
    return new LzoDecompressor().decompress(data, 0, length, into, 0, into.length);
  }

  public static int brotli(byte[] data, int length, byte[] into) throws IOException {
    try (InputStream stream = new BrotliInputStream(new ByteArrayInputStream(data, 0, length))) {
      int produced = stream.readNBytes(into, 0, into.length);
      Malformed.require(stream.read() < 0, "a block is larger than it may be");
      return produced;
    }
  }
}
