package dev.inlay.connector.iceberg;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.managed.ManagedFile;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.storage.Folder;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.jspecify.annotations.Nullable;

/** One version of a table. A table that was never written to has a schema, and no snapshot. */
final class IcebergSnapshot implements TableSnapshot {
  private final TableState table;
  private final @Nullable Snapshot snapshot;
  private final Columns columns;

  IcebergSnapshot(TableState table, @Nullable Snapshot snapshot, Schema schema) {
    this.table = table;
    this.snapshot = snapshot;
    this.columns = new Columns(table.name(), table.metadata(), schema);
  }

  @Override
  public long number() {
    return snapshot == null ? -1 : snapshot.snapshotId();
  }

  @Override
  public List<MappedField> schema() {
    return columns.fields();
  }

  @Override
  public List<String> partitionColumns() {
    List<Integer> ids =
        table.metadata().spec().fields().stream()
            .filter(field -> field.transform().isIdentity())
            .map(field -> field.sourceId())
            .toList();
    return schema().stream()
        .filter(column -> ids.contains(column.id()))
        .map(MappedField::name)
        .toList();
  }

  @Override
  public Folder root() {
    return table.root();
  }

  @Override
  public long estimatedRows() {
    return snapshot == null ? 0 : total(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP);
  }

  @Override
  public Stream<ManagedFile> files(WantedRows wanted, QueryContext context) {
    return snapshot == null
        ? Stream.empty()
        : new FilePlanner(table, columns, wanted, context).files(snapshot);
  }

  /** Negative if the writer has not recorded it. */
  static long total(Snapshot snapshot, String property) {
    String total = snapshot.summary() == null ? null : snapshot.summary().get(property);
    return total != null && total.matches("\\d{1,18}") ? Long.parseLong(total) : -1;
  }
}
