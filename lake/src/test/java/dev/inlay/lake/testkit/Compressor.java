package dev.inlay.lake.testkit;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Compressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Stands in for parquet-java's own codecs, which need Hadoop's runtime. */
record Compressor(CompressionCodecName codec) implements BytesInputCompressor {
  @Override
  public BytesInput compress(BytesInput input) throws IOException {
    ByteArrayOutputStream collected = new ByteArrayOutputStream();
    input.writeAllTo(collected);
    byte[] page = collected.toByteArray();
    return BytesInput.from(
        switch (codec) {
          case UNCOMPRESSED -> page;
          case SNAPPY -> Snappy.compress(page);
          case ZSTD -> Zstd.compress(page, 1);
          case GZIP -> gzip(page);
          case LZ4_RAW -> lz4(page);
          case LZ4 -> hadoopFrame(page.length, lz4(page));
          default -> throw new IllegalArgumentException("Cannot write " + codec);
        });
  }

  @Override
  public CompressionCodecName getCodecName() {
    return codec;
  }

  @Override
  public void release() {}

  private static byte[] gzip(byte[] page) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(page);
    }
    return packed.toByteArray();
  }

  private static byte[] lz4(byte[] page) {
    Lz4Compressor lz4 = new Lz4Compressor();
    byte[] packed = new byte[lz4.maxCompressedLength(page.length)];
    return Arrays.copyOf(packed, lz4.compress(page, 0, page.length, packed, 0, packed.length));
  }

  private static byte[] hadoopFrame(int length, byte[] block) {
    return ByteBuffer.allocate(8 + block.length)
        .putInt(length)
        .putInt(block.length)
        .put(block)
        .array();
  }
}
