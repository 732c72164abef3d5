package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.decode.Decoders;
import dev.inlay.lake.parquet.decode.ValueDecoder;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.Slice;
import dev.inlay.lake.parquet.page.ChunkInput;
import dev.inlay.lake.parquet.page.Seams;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Reads a chunk by the slices that a sidecar knows, and so leaves most of each page alone. */
public final class SlicedColumnReader implements ColumnReader, AutoCloseable {
  private final Chunk chunk;
  private final List<Slice> slices;
  private final ChunkInput input;
  private byte[] buffer = {};
  private @Nullable ValueDecoder values;

  /** The first row that has been neither read nor skipped. */
  private long next;

  private long sliceEnd;

  public SlicedColumnReader(StoredFile file, RangeReader input, Chunk chunk) {
    this.chunk = chunk;
    this.slices = chunk.map().slices();
    this.input = new ChunkInput(input, chunk.start() + chunk.storedBytes(), file.size());
  }

  @Override
  public Vector read(Selection selection) {
    List<Vector> parts = new ArrayList<>(1);
    for (int from = 0; from < selection.count(); ) {
      long row = selection.row(from);
      ValueDecoder decoder = values == null || row >= sliceEnd ? enter(row) : values;
      decoder.skip((int) (row - next));
      int to = selection.indexOf(sliceEnd, from);
      next = selection.row(to - 1) + 1;
      int[] positions = selection.positions(from, to);
      int span = (int) (next - row);
      Vector read =
          positions == null ? decoder.read(span) : decoder.select(span, positions, to - from);
      // The next slice takes the buffer.
      parts.add(
          chunk
              .leaf()
              .meaning()
              .interpret(read instanceof BytesVector text ? Vectors.copy(text) : read));
      from = to;
    }
    return Vectors.concat(parts, chunk.leaf().type());
  }

  public boolean decodedData() {
    return values != null;
  }

  @Override
  public void close() {
    BufferPool.give(buffer);
    buffer = new byte[0];
    input.close();
  }

  private ValueDecoder enter(long row) {
    int number = Slice.holding(row, slices);
    Slice slice = slices.get(number);
    next = slice.firstRow();
    sliceEnd = number + 1 < slices.size() ? slices.get(number + 1).firstRow() : chunk.rows();
    if (slice.size() > buffer.length - BufferPool.SLACK) {
      BufferPool.give(buffer);
      buffer = new byte[0];
      Allowance.ofHeap().check(slice.size(), "a slice of a page");
      buffer = BufferPool.take(slice.size());
    }
    ByteCursor stored = input.read(slice.offset(), slice.storedBytes()).split(slice.storedBytes());
    Seams.decompress(chunk.codec(), stored, buffer, slice.size());
    Node.Leaf leaf = chunk.leaf();
    values =
        Decoders.of(
            Encoding.PLAIN,
            leaf.physical(),
            leaf.width(),
            new ByteCursor(buffer, slice.lead(), slice.size()),
            (int) Math.min(Integer.MAX_VALUE, sliceEnd - next));
    return values;
  }
}
