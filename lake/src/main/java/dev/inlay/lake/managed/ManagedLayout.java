package dev.inlay.lake.managed;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.PartitionFilter;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a managed table. Its partition columns are among its own columns, so it has no keys.
 *
 * @param schema the one that statements are planned with
 */
public record ManagedLayout(
    ManagedTable table, TableVersion version, List<MappedField> schema, Folder root)
    implements Layout {
  @Override
  public List<Field> partitionKeys() {
    return List.of();
  }

  @Override
  public boolean isRemote() {
    return root.storage().isRemote();
  }

  @Override
  public FileListing list(PartitionFilter filter, QueryContext context) {
    TableSnapshot snapshot = snapshot(table, version, context);
    if (!snapshot.schema().equals(schema)) {
      throw new InlayException(
          ErrorCode.SCHEMA_CHANGED, "The columns of " + root.path() + " have changed");
    }
    WantedRows wanted = filter.rows();
    Stream<ManagedFile> listed = snapshot.files(wanted, context);
    Iterator<ManagedFile> files = listed.iterator();
    int atOnce = isRemote() && !filter.mayStopEarly() ? Background.REQUESTS_AT_ONCE : 1;
    return new FileListing() {
      private final Queue<DataFile> found = new ArrayDeque<>();

      @Override
      public @Nullable DataFile next() {
        List<ManagedFile> coming = new ArrayList<>();
        while (found.isEmpty() && coming.size() < atOnce && files.hasNext()) {
          context.cancellation().check();
          ManagedFile file = files.next();
          if (wanted.test().test(column -> possible(file, column))) {
            coming.add(file);
          }
        }
        found.addAll(Background.mapIf(isRemote(), coming, file -> find(file, context)));
        return found.poll();
      }

      @Override
      public void close() {
        listed.close();
      }
    };
  }

  /** Every scan of the table in one execution sees the same version. */
  public static TableSnapshot snapshot(
      ManagedTable table, TableVersion version, QueryContext context) {
    return context
        .memo()
        .about(List.of(table, version), Pinned.class, Pinned::new)
        .get(() -> table.snapshot(version, context));
  }

  private static final class Pinned {
    private @Nullable TableSnapshot snapshot;

    synchronized TableSnapshot get(Supplier<TableSnapshot> look) {
      if (snapshot == null) {
        snapshot = look.get();
      }
      return snapshot;
    }
  }

  private ValueSet possible(ManagedFile file, ScanColumn column) {
    int position = column.path().get(0);
    if (position >= schema.size()) {
      return ValueSet.ALL;
    }
    FileView.Constant constant = file.view().constant(schema.get(position).name(), true);
    return constant == null ? file.bounds().apply(column) : ValueSet.only(constant.value());
  }

  private DataFile find(ManagedFile listed, QueryContext context) {
    FileFormat format = ParquetFormat.INSTANCE;
    if (!format.extensions().contains(listed.format())) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "%s is %s, and the data files of a managed table must be Parquet"
              .formatted(listed.address().path(), listed.format()));
    }
    StoredFile file = ListedFiles.require(listed.address(), listed.size(), context);
    return new DataFile(file, format, List.of(), Sighting.UNKNOWN, listed.view());
  }
}
