package dev.inlay.lake.parquet.page;

import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/** Snappy through its native library, or in Java where that cannot load. */
final class SnappyCodec {
  private static final boolean NATIVE = loadNative();

  private SnappyCodec() {}

  static int decompress(byte[] data, int from, int length, byte[] into, int at, int size)
      throws IOException {
    if (!NATIVE) {
      return new SnappyDecompressor().decompress(data, from, length, into, at, size);
    }
    // The native call writes as much as the data says, without knowing how much room there is.
    int declared = Snappy.uncompressedLength(data, from, length);
    return declared == size ? Snappy.uncompress(data, from, length, into, at) : declared;
  }

  private static boolean loadNative() {
    try {
      return Snappy.maxCompressedLength(1) > 0;
    } catch (LinkageError | SnappyError e) {
      return false;
    }
  }
}
