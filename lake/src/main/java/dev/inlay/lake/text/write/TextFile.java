package dev.inlay.lake.text.write;

import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.parquet.write.Codec;
import dev.inlay.lake.storage.Upload;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** One text file on its way to storage. It holds a block of lines at a time. */
public final class TextFile implements AutoCloseable {
  private static final int BLOCK_BYTES = 1 << 20;
  private static final int DEFLATE_STEP = 64 << 10;
  private static final byte[] GZIP_HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

  private final RowEncoder encoder;
  private final Codec codec;
  private final int level;
  private final Upload upload;
  private final ByteSink block = new ByteSink();
  private final ByteSink packed = new ByteSink();
  private final CRC32 checksum = new CRC32();
  private @Nullable Deflater deflater;
  private long textBytes;
  private long storedBytes;

  /** Closing the file closes the upload. The codec is not Snappy. */
  public TextFile(RowEncoder encoder, Codec codec, int level, Upload upload) {
    this.encoder = encoder;
    this.codec = codec;
    this.level = level;
    this.upload = upload;
    encoder.start(block);
  }

  public void write(Batch batch) {
    Appender rows = encoder.rowsOf(batch);
    for (int row = 0; row < batch.size(); row++) {
      rows.append(row, block);
      if (block.size() >= BLOCK_BYTES) {
        flush();
      }
    }
  }

  /** The lines that it holds are taken to shrink as those before them did. */
  public long bytes() {
    return storedBytes
        + (textBytes == 0
            ? block.size()
            : (long) ((double) storedBytes / textBytes * block.size()));
  }

  public void flush() {
    if (block.size() > 0) {
      store(false);
    }
  }

  public void finish() {
    store(true);
    upload.finish();
  }

  @Override
  public void close() {
    if (deflater != null) {
      deflater.end();
    }
    upload.close();
  }

  private void store(boolean last) {
    textBytes += block.size();
    packed.resize(0);
    if (codec == Codec.GZIP) {
      deflate(last);
    } else if (codec == Codec.ZSTD && (block.size() > 0 || storedBytes == 0)) {
      codec.compress(block, level, packed); // Frames may follow one another.
    }
    ByteSink stored = codec == Codec.NONE ? block : packed;
    upload.write(stored.data(), 0, stored.size());
    storedBytes += stored.size();
    block.resize(0);
  }

  /** The whole file is one gzip member, since some readers stop after the first. */
  private void deflate(boolean last) {
    if (deflater == null) {
      deflater = new Deflater(level, true);
      packed.write(GZIP_HEADER, 0, GZIP_HEADER.length);
    }
    checksum.update(block.data(), 0, block.size());
    deflater.setInput(block.data(), 0, block.size());
    if (last) {
      deflater.finish();
    }
    int made;
    do {
      made =
          deflater.deflate(
              packed.room(DEFLATE_STEP), packed.size(), DEFLATE_STEP, Deflater.SYNC_FLUSH);
      packed.resize(packed.size() + made);
    } while (last ? !deflater.finished() : made == DEFLATE_STEP);
    if (last) {
      packed.writeNumber(checksum.getValue(), Integer.BYTES);
      packed.writeNumber(textBytes, Integer.BYTES);
    }
  }
}
