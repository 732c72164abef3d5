package dev.inlay.connector.avro;

import dev.inlay.connector.avro.Container.Block;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Claims;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.ParsedRows;
import dev.inlay.lake.format.Segment;
import dev.inlay.lake.parquet.metadata.Place;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes blocks into batches. A batch may span small blocks, and a large block gives several. */
final class BlockCursor implements Segment.Cursor {
  /** Wide rows make shorter batches, to stay near this size. */
  private static final long BATCH_BYTES = 16 << 20;

  private final AvroFile avro;
  private final Supplier<@Nullable Block> blocks;
  private final Projection wanted;
  private final Allowance memory;
  private final Cancellation cancellation;
  private Input records = new Input(new byte[0], 0);
  private long rowsLeft;

  BlockCursor(
      AvroFile avro, Supplier<@Nullable Block> blocks, Projection wanted, QueryContext context) {
    this.avro = avro;
    this.blocks = blocks;
    this.wanted = wanted;
    this.memory = Allowance.of(context.memory());
    this.cancellation = context.cancellation();
  }

  @Override
  public @Nullable ParsedRows next() {
    try {
      Claims claims = new Claims(memory);
      Decoder decoder = avro.row().decoder(wanted, claims);
      while (decoder.size() < Batch.MAX_ROWS
          && (decoder.size() == 0 || claims.total() < BATCH_BYTES)
          && hasRow()) {
        decoder.read(records);
        rowsLeft--;
        checkEnd();
      }
      return decoder.size() == 0 ? null : new Rows(decoder.build());
    } catch (Malformed | InlayException | OutOfMemoryError e) {
      throw Place.of(avro.file()).explain(e);
    }
  }

  @Override
  public void close() {}

  private boolean hasRow() {
    while (rowsLeft == 0) {
      cancellation.check();
      Block block = blocks.get();
      if (block == null) {
        return false;
      }
      records = avro.header().codec().decompress(block.stored(), records.data(), memory);
      rowsLeft = block.rows();
      checkEnd();
    }
    return true;
  }

  private void checkEnd() {
    Malformed.require(
        rowsLeft > 0 || records.remaining() == 0, "a block has more bytes than its rows take");
  }

  /** Decoded rows, as one struct of the columns. */
  private record Rows(Vector struct) implements ParsedRows {
    @Override
    public long rows() {
      return struct.size();
    }

    @Override
    public long bytes(FileColumn column) {
      return vector(column).retainedBytes();
    }

    @Override
    public ColumnReader reader(FileColumn column) {
      Vector all = vector(column);
      return selection -> {
        if (selection.count() == all.size()) {
          return all;
        }
        int[] rows = new int[selection.count()];
        Arrays.setAll(rows, i -> (int) selection.row(i));
        return all.take(rows, rows.length);
      };
    }

    private Vector vector(FileColumn column) {
      Vector vector = struct;
      for (int field : column.path()) {
        vector = vector instanceof StructVector outer ? outer.fields().get(field) : vector;
      }
      return vector;
    }
  }
}
