package dev.inlay.connector.iceberg.storage;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.page.Blocks;
import dev.inlay.lake.zstd.ZstdInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.avro.file.Codec;
import org.apache.avro.file.CodecFactory;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Has Avro decompress with Inlay's own Snappy and zstd, so that the jar needs no native library.
 */
public final class AvroCodecs {
  private static final int STEP_BYTES = 16 << 10;

  static {
    add("snappy", AvroCodecs::unsnap);
    add("zstandard", AvroCodecs::unzstd);
  }

  private interface Decompressor {
    byte[] apply(byte[] stored) throws IOException;
  }

  private AvroCodecs() {}

  /** The first call initialises this class, which does the work. */
  public static void register() {}

  private static void add(String name, Decompressor decompressor) {
    CodecFactory.addCodec(
        name,
        new CodecFactory() {
          @Override
          protected Codec createInstance() {
            return new ReadOnlyCodec(name, decompressor);
          }
        });
  }

  /** The block is followed by the CRC-32 of its records. */
  private static byte[] unsnap(byte[] stored) {
    int length = stored.length - Integer.BYTES;
    long size = new ByteCursor(stored, 0, length).readCount(Limit.FOOTER_SIZE.most());
    byte[] records = new byte[(int) size];
    CRC32 checksum = new CRC32();
    checksum.update(records, 0, Blocks.snappy(stored, length, records));
    Malformed.require(
        (int) checksum.getValue() == ByteBuffer.wrap(stored).getInt(length),
        "a block fails its checksum");
    return records;
  }

  private static byte[] unzstd(byte[] stored) throws IOException {
    return MetadataJson.drain(
        ZstdInput.of(new ByteArrayInputStream(stored), STEP_BYTES), "A block");
  }

  private static final class ReadOnlyCodec extends Codec {
    private final String name;
    private final Decompressor decompressor;

    ReadOnlyCodec(String name, Decompressor decompressor) {
      this.name = name;
      this.decompressor = decompressor;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public ByteBuffer compress(ByteBuffer records) {
      throw new InlayException(ErrorCode.UNSUPPORTED, "Inlay writes no Avro with " + name);
    }

    @Override
    public ByteBuffer decompress(ByteBuffer stored) throws IOException {
      return ByteBuffer.wrap(decompressor.apply(ByteBuffers.toByteArray(stored)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ReadOnlyCodec codec && name.equals(codec.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }
}
