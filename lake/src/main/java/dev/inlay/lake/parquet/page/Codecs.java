package dev.inlay.lake.parquet.page;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/** Decompresses a page of any codec into exactly the size that its header declares. */
public final class Codecs {
  private static final int HADOOP_FRAME_HEADER = 2 * Integer.BYTES;

  private Codecs() {}

  public static void decompress(
      CompressionCodec codec, ByteCursor input, byte[] into, int at, int size) {
    if (size == 0) {
      return;
    }
    byte[] data = input.data();
    int from = input.position();
    int length = input.remaining();
    int produced;
    try {
      produced =
          switch (codec) {
            case UNCOMPRESSED -> copy(data, from, Math.min(length, size), into, at);
            case SNAPPY -> SnappyCodec.decompress(data, from, length, into, at, size);
            case ZSTD -> ZstdCodec.decompress(data, from, length, into, at, size);
            case GZIP ->
                drain(
                    new GZIPInputStream(
                        new ByteArrayInputStream(data, from, length),
                        Math.max(1, Math.min(length, 64 << 10))),
                    into,
                    at,
                    size);
            case BROTLI ->
                drain(
                    new BrotliInputStream(new ByteArrayInputStream(data, from, length)),
                    into,
                    at,
                    size);
            case LZ4_RAW -> lz4(data, from, length, into, at, size);
            case LZ4 ->
                isHadoopFramed(data, from, length)
                    ? hadoopLz4(data, from, length, into, at, size)
                    : lz4(data, from, length, into, at, size);
            case LZO ->
                throw new InlayException(
                    ErrorCode.UNSUPPORTED, "Inlay does not read the LZO codec");
          };
    } catch (InlayException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new Malformed("a page is not valid " + codec + " data", e);
    }
    Malformed.require(produced == size, "a page does not decompress to its declared size");
  }

  /** The most that some stored bytes can become, by the densest element of their format. */
  static long mostFrom(CompressionCodec codec, int stored) {
    long expansion =
        switch (codec) {
          case UNCOMPRESSED -> 1;
          case SNAPPY -> 22;
          case LZ4, LZ4_RAW -> 255;
          case GZIP -> 1032;
          case ZSTD -> 32 << 10;
          case BROTLI, LZO -> Integer.MAX_VALUE;
        };
    return expansion * stored;
  }

  /** Null unless the data can be decompressed a step at a time. */
  static GradualBody.@Nullable Decompression begin(
      CompressionCodec codec, ByteCursor input, byte[] into, int at, int size) {
    return size == 0
        ? null
        : switch (codec) {
          case SNAPPY -> SnappyCodec.begin(input, into, at, size);
          case ZSTD -> ZstdCodec.begin(input, into, at, size);
          default -> null;
        };
  }

  private static int copy(byte[] data, int from, int length, byte[] into, int at) {
    System.arraycopy(data, from, into, at, length);
    return length;
  }

  private static int drain(InputStream stream, byte[] into, int at, int size) throws IOException {
    try (stream) {
      int produced = stream.readNBytes(into, at, size);
      // Reading on to the end makes gzip verify its own checksum.
      return stream.read() < 0 ? produced : -1;
    }
  }

  private static int lz4(byte[] data, int from, int length, byte[] into, int at, int size) {
    return new Lz4Decompressor().decompress(data, from, length, into, at, size);
  }

  /**
   * The codec named LZ4 is a bare block from some writers, and from others Hadoop's frames: the
   * decompressed size, then blocks that each follow their stored size. A bare block starts with a
   * literal, so it would have to claim at least 256 MB to be taken for a frame.
   */
  private static boolean isHadoopFramed(byte[] data, int from, int length) {
    if (length < HADOOP_FRAME_HEADER) {
      return false;
    }
    int stored = ByteBuffer.wrap(data).getInt(from + Integer.BYTES);
    return (data[from] & 0xF0) == 0 && stored > 0 && stored <= length - HADOOP_FRAME_HEADER;
  }

  private static int hadoopLz4(byte[] data, int from, int length, byte[] into, int at, int size) {
    ByteBuffer frames = ByteBuffer.wrap(data, from, length);
    int produced = 0;
    while (frames.hasRemaining()) {
      long frameEnd = (long) produced + frames.getInt();
      while (produced < frameEnd) {
        int stored = frames.getInt();
        int start = frames.position();
        frames.position(start + stored);
        produced += lz4(data, start, stored, into, at + produced, size - produced);
      }
    }
    return produced;
  }
}
