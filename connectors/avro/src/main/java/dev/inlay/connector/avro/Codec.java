package dev.inlay.connector.avro;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.page.Blocks;
import dev.inlay.lake.zstd.ZstdInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/** How blocks are compressed. Only Snappy tells the size of the result beforehand. */
enum Codec {
  NULL,
  DEFLATE,
  SNAPPY,
  ZSTANDARD,
  BZIP2,
  XZ;

  private static final int STEP_BYTES = 16 << 10;
  private static final int MAX_SNAPPY_EXPANSION = 22;
  private static final int MAX_SHOWN_NAME = 40;

  /** For the dictionary, which is 64 MB at the highest level. */
  private static final int MAX_XZ_KILOBYTES =
      (int) (Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 3) >> 10);

  static Codec named(String name) {
    for (Codec codec : values()) {
      if (codec.toString().equals(name)) {
        return codec;
      }
    }
    throw new InlayException(
        ErrorCode.UNSUPPORTED,
        "Inlay does not read the Avro codec '%s'. It reads %s"
            .formatted(
                name.substring(0, Math.min(name.length(), MAX_SHOWN_NAME)), List.of(values())));
  }

  /** The records of a block. They lie in {@code spare} if that is large enough. */
  Input decompress(byte[] stored, byte[] spare, Allowance memory) {
    try {
      InputStream bytes = new ByteArrayInputStream(stored);
      return switch (this) {
        case NULL -> new Input(stored, stored.length);
        case DEFLATE -> inflate(bytes, spare, memory);
        case SNAPPY -> unsnap(stored, spare, memory);
        case ZSTANDARD -> drain(ZstdInput.of(bytes, STEP_BYTES), spare, memory);
        case BZIP2 -> drain(new BZip2CompressorInputStream(bytes, true), spare, memory);
        case XZ ->
            drain(
                new XZInputStream(bytes, MAX_XZ_KILOBYTES, BasicArrayCache.getInstance()),
                spare,
                memory);
      };
    } catch (InlayException e) {
      throw e;
    } catch (MemoryLimitException e) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          "an xz dictionary needs " + (e.getMemoryNeeded() >> 10) + " MB, which is too much",
          e);
    } catch (IOException | RuntimeException e) {
      throw new Malformed("a block is not valid " + this + " data, or fails its checksum", e);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Input inflate(InputStream stored, byte[] spare, Allowance memory)
      throws IOException {
    Inflater raw = new Inflater(true);
    try {
      return drain(new InflaterInputStream(stored, raw, STEP_BYTES), spare, memory);
    } finally {
      raw.end();
    }
  }

  /** The block is followed by the CRC-32 of its records, high byte first. */
  private static Input unsnap(byte[] stored, byte[] spare, Allowance memory) {
    int length = stored.length - Integer.BYTES;
    long size = new ByteCursor(stored, 0, length).readCount((long) MAX_SNAPPY_EXPANSION * length);
    byte[] records = size <= spare.length ? spare : new byte[allowed(size, size, memory)];
    CRC32 checksum = new CRC32();
    checksum.update(records, 0, Blocks.snappy(stored, length, records));
    Malformed.require(
        (int) checksum.getValue() == ByteBuffer.wrap(stored).getInt(length), "wrong checksum");
    return new Input(records, (int) size);
  }

  private static Input drain(InputStream stream, byte[] spare, Allowance memory)
      throws IOException {
    try (stream) {
      byte[] records = spare;
      int size = stream.readNBytes(records, 0, records.length);
      while (size == records.length) {
        long larger = Math.max(STEP_BYTES, Math.min(2L * size, Limit.VALUE_SIZE.most() + 1));
        allowed(size, size + larger, memory);
        records = Arrays.copyOf(records, (int) larger);
        size += stream.readNBytes(records, size, records.length - size);
      }
      return new Input(records, size);
    }
  }

  private static int allowed(long size, long allocated, Allowance memory) {
    Limit.VALUE_SIZE.check(size, "a block");
    memory.check(allocated, "a decompressed block");
    return (int) size;
  }
}
