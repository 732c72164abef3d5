package dev.inlay.lake.parquet;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.column.ChunkReader;
import dev.inlay.lake.parquet.column.FlatColumnReader;
import dev.inlay.lake.parquet.column.NestedColumnReader;
import dev.inlay.lake.parquet.schema.Node;
import java.util.List;

/**
 * Reads a column from its chunks, and gives any failure its place. Where the offset index leads a
 * reader astray, it starts again without it.
 */
final class GuardedReader implements ColumnReader {
  private final Node node;
  private final List<ChunkReader> chunks;
  private final OpenParquetRowGroup group;
  private ColumnReader reader;

  /** {@code chunks} are those that {@code reader} reads. */
  GuardedReader(
      ColumnReader reader, Node node, List<ChunkReader> chunks, OpenParquetRowGroup group) {
    this.reader = reader;
    this.node = node;
    this.chunks = chunks;
    this.group = group;
  }

  static ColumnReader unguarded(Node node, List<ChunkReader> chunks) {
    return node instanceof Node.Leaf
        ? new FlatColumnReader(chunks.get(0))
        : new NestedColumnReader(node, chunks);
  }

  @Override
  public Vector read(Selection selection) {
    for (ChunkReader chunk : chunks) {
      chunk.expect(selection.count());
    }
    try {
      Vector read = readOrRetry(selection);
      for (ChunkReader chunk : chunks) {
        if (chunk.takeIndexDamage()) {
          group.warn(chunk.chunk().leaf(), "page index");
        }
      }
      return read;
    } catch (Malformed | InlayException | OutOfMemoryError e) {
      throw group.place(node).explain(e);
    }
  }

  @Override
  public Vector keep(Vector borrowed) {
    try {
      return reader.keep(borrowed);
    } catch (InlayException | OutOfMemoryError e) {
      throw group.place(node).explain(e);
    }
  }

  private Vector readOrRetry(Selection selection) {
    try {
      return reader.read(selection);
    } catch (Malformed e) {
      List<ChunkReader> indexed = chunks.stream().filter(ChunkReader::followsIndex).toList();
      if (indexed.isEmpty()) {
        throw e;
      }
      chunks.forEach(ChunkReader::restartWithoutIndex);
      reader = unguarded(node, chunks);
      Vector read = reader.read(selection);
      // The pages are sound, so the index was at fault.
      indexed.forEach(ChunkReader::discreditIndex);
      if (group.mayHaveSkippedBy(node)) {
        group.warn(node, "page index");
        throw group.place(node).misled(e);
      }
      return read;
    }
  }
}
