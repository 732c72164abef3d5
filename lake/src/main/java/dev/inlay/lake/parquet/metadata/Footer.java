package dev.inlay.lake.parquet.metadata;

import dev.inlay.lake.parquet.schema.Node;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A file's footer, reduced to what a scan needs. Row groups without rows are left out. */
public record Footer(Node.Struct schema, List<Group> groups, long hash) {
  /** Where the first bloom filter or page index lies that comes after all data, if there is one. */
  public OptionalLong startOfIndexes() {
    List<Chunk> chunks = groups.stream().flatMap(group -> group.chunks().stream()).toList();
    long dataEnd =
        chunks.stream().mapToLong(chunk -> chunk.start() + chunk.storedBytes()).max().orElse(0);
    return chunks.stream()
        .flatMap(chunk -> Stream.of(chunk.bloomFilter(), chunk.columnIndex(), chunk.offsetIndex()))
        .filter(Objects::nonNull)
        .mapToLong(Extent::offset)
        .filter(offset -> offset >= dataEnd)
        .min();
  }

  /** One row group, with a chunk for each leaf of the schema. */
  public record Group(long rows, List<Chunk> chunks) {}
}
