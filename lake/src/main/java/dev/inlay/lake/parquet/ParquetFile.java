package dev.inlay.lake.parquet;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.MapType;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.FieldIds;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.Footer;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the footer of one Parquet file describes. */
final class ParquetFile implements FileContents, FileCache.Part {
  private static final int BYTES_PER_LEAF = 250;
  private static final int BYTES_PER_CHUNK = 350;

  private final Footer footer;
  private final List<RowGroup> rowGroups;

  ParquetFile(StoredFile file, Footer footer) {
    this.footer = footer;
    this.rowGroups =
        IntStream.range(0, footer.groups().size())
            .<RowGroup>mapToObj(
                i -> new ParquetRowGroup(file, footer.schema(), footer.groups().get(i), i))
            .toList();
  }

  @Override
  public List<Field> fields() {
    return footer.schema().type().fields();
  }

  @Override
  public FieldIds fieldIds() {
    return new FieldIds(FieldIds.MISSING, idsWithin(footer.schema()));
  }

  private static List<FieldIds> idsWithin(Node node) {
    if (node instanceof Node.Repeated repeated) {
      List<FieldIds> within = idsWithin(repeated.element());
      return node.type() instanceof MapType
          ? within
          : List.of(new FieldIds(FieldIds.MISSING, within));
    }
    return node instanceof Node.Struct struct
        ? IntStream.range(0, struct.ids().size())
            .mapToObj(i -> new FieldIds(struct.ids().get(i), idsWithin(struct.fields().get(i))))
            .toList()
        : List.of();
  }

  @Override
  public List<RowGroup> rowGroups() {
    return rowGroups;
  }

  @Override
  public long footerHash() {
    return footer.hash();
  }

  @Override
  public long retainedBytes() {
    long bytes = (long) BYTES_PER_LEAF * footer.schema().leaves().size();
    for (Footer.Group group : footer.groups()) {
      for (Chunk chunk : group.chunks()) {
        bytes += BYTES_PER_CHUNK + length(chunk.facts().lowest()) + length(chunk.facts().highest());
      }
    }
    return bytes;
  }

  private static long length(@Nullable Object bound) {
    return bound instanceof Bytes bytes ? bytes.length() : 0;
  }
}
