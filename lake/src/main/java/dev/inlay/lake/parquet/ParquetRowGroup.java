package dev.inlay.lake.parquet;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.Footer;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.StoredFile;

/** One row group, as its footer describes it. */
record ParquetRowGroup(StoredFile file, Node.Struct schema, Footer.Group group, int ordinal)
    implements RowGroup {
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
      bytes += chunk(leaf).decompressedBytes();
    }
    return bytes;
  }

  @Override
  public OpenRowGroup open(QueryContext context) {
    return new OpenParquetRowGroup(this, context.counters());
  }

  Node node(FileColumn column) {
    Node node = schema;
    for (int position : column.path()) {
      node = ((Node.Struct) node).fields().get(position);
    }
    return node;
  }

  Chunk chunk(Node.Leaf leaf) {
    return group.chunks().get(leaf.index());
  }
}
