package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.parquet.schema.Node;
import java.util.List;

/** A file's footer, reduced to what a scan needs. Row groups without rows are left out. */
public record Footer(Node.Struct schema, List<Group> groups) {
  /** One row group, with a chunk for each leaf of the schema. */
  public record Group(long rows, List<Chunk> chunks) {}
}
