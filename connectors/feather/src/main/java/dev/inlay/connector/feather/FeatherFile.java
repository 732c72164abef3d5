package dev.inlay.connector.feather;

import dev.inlay.engine.type.Field;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;

/** What a file's metadata says. Its record batches are its row groups. */
final class FeatherFile implements FileContents, FileCache.Part {
  /** An uncompressed batch is cut into row groups of about this size, for several threads. */
  private static final long SLICE_BYTES = 32 << 20;

  private final Layouts schema;
  private final List<RowGroup> rowGroups;
  private final boolean finished;
  private final long hash;
  private final long retainedBytes;

  FeatherFile(StoredFile file, Framing framing) {
    this.schema = new Layouts(framing.schema());
    Dictionaries dictionaries = new Dictionaries(file, framing);
    List<RowGroup> groups = new ArrayList<>();
    for (StoredBatch batch : framing.batches()) {
      schema.check(batch);
      long slices = batch.entries() == null ? slices(batch) : 0;
      for (long slice = 0; slice < slices; slice++) {
        int first = (int) (batch.rows() * slice / slices);
        int end = (int) (batch.rows() * (slice + 1) / slices);
        groups.add(new Slice(file, groups.size(), schema, dictionaries, batch, first, end - first));
      }
    }
    this.rowGroups = List.copyOf(groups);
    this.finished = framing.form() != Framing.Form.UNFINISHED_STREAM;
    this.hash = framing.hash();
    this.retainedBytes =
        schema.retainedBytes()
            + framing.batches().stream().mapToLong(StoredBatch::retainedBytes).sum();
  }

  private static long slices(StoredBatch batch) {
    long bySize = batch.codec() == Codec.NONE ? batch.body().length() / SLICE_BYTES : 1;
    return Math.min(batch.rows(), Math.max(1, bySize));
  }

  boolean isFinished() {
    return finished;
  }

  @Override
  public List<Field> fields() {
    return schema.fields();
  }

  @Override
  public List<RowGroup> rowGroups() {
    return rowGroups;
  }

  @Override
  public long footerHash() {
    return hash;
  }

  @Override
  public long retainedBytes() {
    return retainedBytes;
  }
}
