package dev.inlay.lake.parquet;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.format.BloomFilters;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.parquet.column.PageSurvey;
import dev.inlay.lake.parquet.metadata.BloomFilter;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.Footer;
import dev.inlay.lake.parquet.metadata.PageMap;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;

/** One row group, as its footer describes it. */
record ParquetRowGroup(StoredFile file, Node.Struct schema, Footer.Group group, int ordinal)
    implements RowGroup {
  private static final int BYTES_PER_ELEMENT = 16;

  /** More than any heap, and little enough that a footer's claims can be added up. */
  private static final long MAX_BYTES = 1L << 40;

  @Override
  public long rows() {
    return group.rows();
  }

  @Override
  public ColumnFacts facts(FileColumn column) {
    // The NULLs of a leaf say nothing about the list or struct around it.
    return node(column) instanceof Node.Leaf leaf ? chunk(leaf).facts() : ColumnFacts.NONE;
  }

  @Override
  public long bytes(FileColumn column) {
    long bytes = 0;
    for (Node.Leaf leaf : node(column).leaves()) {
      Chunk chunk = chunk(leaf);
      // Long lists of repeated values take a few bytes in a page, and a slot each once decoded.
      long decoded =
          leaf.levels().repetition() > 0
              ? BYTES_PER_ELEMENT * Math.min(MAX_BYTES, chunk.values())
              : 0;
      bytes += Math.min(MAX_BYTES, Math.max(chunk.decompressedBytes(), decoded));
    }
    return bytes;
  }

  @Override
  public BloomFilters cachedBloomFilters() {
    RangeReader tail = file.storage().isRemote() ? Tail.cached(file) : null;
    return (column, values) -> {
      if (!(node(column) instanceof Node.Leaf leaf)) {
        return false;
      }
      BloomFilter filter = BloomFilter.of(file, tail, chunk(leaf));
      return filter != null && filter.lacks(values, leaf);
    };
  }

  @Override
  public byte[] mapPages(RangeReader input) {
    ByteSink out = new ByteSink();
    boolean useful = false;
    for (Chunk chunk : group.chunks()) {
      PageMap map = PageSurvey.of(file, input, chunk);
      map.write(chunk, out);
      useful |= !map.isEmpty();
    }
    return useful ? out.toArray() : new byte[0];
  }

  @Override
  public RowGroup withPageMap(ByteCursor map) {
    List<Chunk> chunks = new ArrayList<>();
    for (Chunk chunk : group.chunks()) {
      chunks.add(chunk.with(PageMap.read(map, chunk)));
    }
    return new ParquetRowGroup(file, schema, new Footer.Group(group.rows(), chunks), ordinal);
  }

  @Override
  public OpenRowGroup open(RangeReader input, QueryContext context) {
    return new OpenParquetRowGroup(this, input, context);
  }

  Node node(FileColumn column) {
    Node node = schema;
    for (int position : column.path()) {
      node = ((Node.Struct) node).fields().get(position);
    }
    return node.cut(column.cut());
  }

  Chunk chunk(Node.Leaf leaf) {
    return group.chunks().get(leaf.index());
  }
}
