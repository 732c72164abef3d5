package dev.inlay.connector.avro;

import dev.inlay.connector.avro.Container.Block;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.fetch.StoredInput;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.Segment;
import dev.inlay.lake.format.Segments;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** What a file's header says. Its blocks are cut into segments, which any thread can decode. */
record AvroFile(StoredFile file, Header header, Struct row, long estimatedRows)
    implements StreamedContents, FileCache.Part {
  /** Stored bytes. A file that is no larger is left to one thread. */
  private static final int SEGMENT_BYTES = 512 << 10;

  /** What a block takes beside its bytes, which matters when each has one record. */
  private static final int BLOCK_OVERHEAD = 48;

  /** The stored blocks, one of them decompressed, and a batch of values. */
  private static final int MEMORY_PER_BYTE = 8;

  @Override
  public List<Field> fields() {
    return row.fields();
  }

  @Override
  public long footerHash() {
    return XxHash64.hash(header.sync(), 0, header.sync().length) + header.schema().hashCode();
  }

  @Override
  public long retainedBytes() {
    return 4L * header.schema().length() + row.retainedBytes();
  }

  @Override
  public Segments segments(List<FileColumn> wanted, QueryContext context) {
    Projection projection = Projection.of(wanted);
    if (file.size() <= Math.max(SEGMENT_BYTES, file.storage().roundTripBytes())) {
      return Segments.of(List.of(new SmallFile(this, projection)));
    }
    Container container = new Container(StoredInput.of(file, context), 0, file.size());
    Allowance memory = Allowance.of(context.memory());
    return new Segments() {
      @Override
      public @Nullable Segment next() {
        try {
          if (container.position() == 0) {
            container.skip((int) header.length());
          }
          return cut(container, projection, memory);
        } catch (Malformed | InlayException | OutOfMemoryError e) {
          throw Place.of(file).explain(e);
        }
      }

      @Override
      public void close() {
        container.close();
      }
    };
  }

  private @Nullable Segment cut(Container container, Projection wanted, Allowance memory) {
    Queue<Block> blocks = new ArrayDeque<>();
    long rows = 0;
    long bytes = 0;
    for (Block block;
        bytes < SEGMENT_BYTES && (block = container.readBlock(header.sync(), memory)) != null; ) {
      blocks.add(block);
      rows += block.rows();
      bytes += BLOCK_OVERHEAD + block.stored().length;
    }
    return blocks.isEmpty() ? null : new Cut(this, wanted, blocks, rows, bytes);
  }

  /** A file that the thread which decodes it also reads. */
  private record SmallFile(AvroFile avro, Projection wanted) implements Segment {
    @Override
    public long estimatedRows() {
      return avro.estimatedRows();
    }

    @Override
    public long memory() {
      return MEMORY_PER_BYTE * Math.min(SEGMENT_BYTES, avro.file().size());
    }

    @Override
    public List<ByteRange> unreadBytes() {
      return List.of(blocks());
    }

    @Override
    public Cursor open(RangeReader input, QueryContext context) {
      Container container =
          new Container(new StoredInput(input, blocks()), blocks().start(), blocks().end());
      Allowance memory = Allowance.of(context.memory());
      return new BlockCursor(
          avro, () -> container.readBlock(avro.header().sync(), memory), wanted, context);
    }

    private ByteRange blocks() {
      return new ByteRange(avro.header().length(), avro.file().size());
    }
  }

  private record Cut(
      AvroFile avro, Projection wanted, Queue<Block> blocks, long estimatedRows, long heldBytes)
      implements Segment {
    @Override
    public long memory() {
      return heldBytes + (MEMORY_PER_BYTE - 1) * Math.min(2 * SEGMENT_BYTES, heldBytes);
    }

    @Override
    public Cursor open(RangeReader input, QueryContext context) {
      return new BlockCursor(avro, blocks::poll, wanted, context);
    }
  }
}
