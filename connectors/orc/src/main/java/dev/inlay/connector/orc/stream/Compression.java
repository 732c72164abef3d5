package dev.inlay.connector.orc.stream;

import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.page.Blocks;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.orc.OrcProto;

/**
 * How a file's streams are cut into chunks and compressed.
 *
 * @param blockSize the most that a chunk decompresses to
 */
public record Compression(OrcProto.CompressionKind codec, int blockSize) {
  private static final int DEFAULT_BLOCK = 256 << 10;

  /** How much of an uncompressed stream is read at once. */
  private static final int PLAIN_BLOCK = 64 << 10;

  /** A chunk's header has 23 bits for its length. */
  private static final int MAX_BLOCK = 1 << 23;

  public static Compression of(OrcProto.PostScript script) {
    Malformed.require(
        !script.getUnknownFields().hasField(OrcProto.PostScript.COMPRESSION_FIELD_NUMBER),
        "its codec is unknown");
    OrcProto.CompressionKind codec = script.getCompression();
    if (codec == OrcProto.CompressionKind.NONE) {
      return new Compression(codec, PLAIN_BLOCK);
    }
    if (!script.hasCompressionBlockSize()) {
      return new Compression(codec, DEFAULT_BLOCK);
    }
    long size = script.getCompressionBlockSize();
    Malformed.require(size > 0 && size <= MAX_BLOCK, "its size of chunks is impossible");
    return new Compression(codec, (int) size);
  }

  boolean isChunked() {
    return codec != OrcProto.CompressionKind.NONE;
  }

  /** Returns the number of bytes produced. */
  int decompress(byte[] data, int length, byte[] into) {
    try {
      return switch (codec) {
        case ZLIB -> inflate(data, length, into);
        case SNAPPY -> Blocks.snappy(data, length, into);
        case LZO -> Blocks.lzo(data, length, into);
        case LZ4 -> Blocks.lz4(data, length, into);
        case ZSTD -> Blocks.zstd(data, length, into);
        case BROTLI -> Blocks.brotli(data, length, into);
        case NONE -> throw new IllegalStateException("The file has no chunks");
      };
    } catch (IOException | DataFormatException | RuntimeException e) {
      throw new Malformed("a chunk is not valid " + codec + " data", e);
    }
  }

  private static int inflate(byte[] data, int length, byte[] into) throws DataFormatException {
    Inflater inflater = new Inflater(true);
    try {
      inflater.setInput(data, 0, length);
      int produced = inflater.inflate(into);
      // With the output full, the mark of the end may still be unread.
      if (!inflater.finished() && (inflater.inflate(new byte[1]) > 0 || !inflater.finished())) {
        throw new DataFormatException("The chunk does not end");
      }
      return produced;
    } finally {
      inflater.end();
    }
  }
}
