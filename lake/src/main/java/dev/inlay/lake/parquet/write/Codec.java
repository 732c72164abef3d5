package dev.inlay.lake.parquet.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.parquet.page.ZstdCodec;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** The compressions that Inlay writes. */
public enum Codec {
  ZSTD(CompressionCodec.ZSTD, 3, 22),
  SNAPPY(CompressionCodec.SNAPPY, 0, 0),
  GZIP(CompressionCodec.GZIP, 6, 9),
  NONE(CompressionCodec.UNCOMPRESSED, 0, 0);

  private final CompressionCodec stored;
  private final int defaultLevel;
  private final int maxLevel;

  Codec(CompressionCodec stored, int defaultLevel, int maxLevel) {
    this.stored = stored;
    this.defaultLevel = defaultLevel;
    this.maxLevel = maxLevel;
  }

  /** What a footer calls it. */
  public CompressionCodec stored() {
    return stored;
  }

  /** Zero for a codec without levels. */
  public int defaultLevel() {
    return defaultLevel;
  }

  /** Zero for a codec without levels. */
  public int maxLevel() {
    return maxLevel;
  }

  public void checkLevel(int level) {
    if (level < Math.min(1, maxLevel) || level > maxLevel) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The compression "
              + name().toLowerCase(Locale.ROOT)
              + (maxLevel == 0
                  ? " has no levels"
                  : " has the levels 1 to " + maxLevel + ", not " + level));
    }
  }

  /** Replaces what {@code out} holds. */
  public void compress(ByteSink page, int level, ByteSink out) {
    out.resize(0);
    // Snappy's worst case, which is worse than zstd's.
    byte[] room = out.room(page.size() + page.size() / 6L + 128);
    switch (this) {
      case ZSTD -> out.resize(ZstdCodec.compress(page.data(), page.size(), room, 0, level));
      case SNAPPY ->
          out.resize(
              new SnappyCompressor().compress(page.data(), 0, page.size(), room, 0, room.length));
      case GZIP ->
          out.write(
              page,
              (bytes, into) -> {
                try (OutputStream gzip = new Gzip(into, level)) {
                  gzip.write(bytes.data(), 0, bytes.size());
                }
              });
      case NONE -> out.write(page);
    }
  }

  private static final class Gzip extends GZIPOutputStream {
    Gzip(OutputStream out, int level) throws IOException {
      super(out, 8 << 10);
      def.setLevel(level);
    }
  }
}
