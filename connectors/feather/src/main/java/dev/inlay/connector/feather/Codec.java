package dev.inlay.connector.feather;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.page.ZstdCodec;
import java.util.Locale;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;

/** How each buffer of a batch is compressed. */
enum Codec {
  NONE(1),
  LZ4(255),
  ZSTD(32 << 10);

  private final int mostExpansion;

  Codec(int mostExpansion) {
    this.mostExpansion = mostExpansion;
  }

  static Codec of(BodyCompression compression) {
    if (compression.method() != BodyCompressionMethod.BUFFER) {
      throw unknown("method " + compression.method());
    }
    return switch (compression.codec()) {
      case CompressionType.LZ4_FRAME -> LZ4;
      case CompressionType.ZSTD -> ZSTD;
      default -> throw unknown("codec " + compression.codec());
    };
  }

  static Codec named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "lz4", "lz4_frame" -> LZ4;
      case "zstd" -> ZSTD;
      default -> throw unknown("codec %.40s".formatted(name));
    };
  }

  private static InlayException unknown(String what) {
    return new InlayException(
        ErrorCode.UNSUPPORTED, "Inlay reads lz4 and zstd, but not the compression " + what);
  }

  /** The most that some stored bytes can become, by the densest element of their format. */
  long mostFrom(long stored) {
    return mostExpansion * stored;
  }

  /** Gives exactly {@code size} bytes. Both arrays have {@link Buffer#SLACK}. */
  void decompress(byte[] stored, int length, byte[] into, int size) {
    int produced;
    try {
      produced =
          this == LZ4
              ? Lz4Frames.decompress(stored, length, into, size)
              : ZstdCodec.decompress(stored, 0, length, into, 0, size);
    } catch (RuntimeException e) {
      throw new Malformed("a buffer is not valid " + this + " data", e);
    }
    Malformed.require(produced == size, "a buffer does not decompress to its declared size");
  }
}
