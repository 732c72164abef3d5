package dev.inlay.connector.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.storage.Folder;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.JsonUtil;

/**
 * A table's current metadata, with the versions that it records.
 *
 * @param name for messages
 */
record TableState(String name, TableMetadata metadata, Folder root, TablePaths paths) {
  /** The latest has the current schema, which may be newer than any snapshot. */
  TableSnapshot at(TableVersion version) {
    if (version instanceof TableVersion.Numbered numbered) {
      return past(numbered.number());
    }
    if (version instanceof TableVersion.AsOf moment) {
      return past(idAt(moment.time()));
    }
    return new IcebergSnapshot(this, metadata.currentSnapshot(), metadata.schema());
  }

  List<ManagedTable.Change> history() {
    return metadata.snapshots().stream()
        .sorted(
            Comparator.comparingLong(Snapshot::sequenceNumber)
                .thenComparingLong(Snapshot::timestampMillis))
        .map(TableState::change)
        .toList();
  }

  private TableSnapshot past(long id) {
    Snapshot snapshot = metadata.snapshot(id);
    if (snapshot == null) {
      List<ManagedTable.Change> known = history();
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "%s has no snapshot with the id %s. %s"
              .formatted(
                  name,
                  id,
                  known.isEmpty()
                      ? "It has no snapshots"
                      : "Its oldest is %s, and its newest %s"
                          .formatted(
                              known.get(0).version(), known.get(known.size() - 1).version())));
    }
    Schema own =
        snapshot.schemaId() == null ? null : metadata.schemasById().get(snapshot.schemaId());
    return new IcebergSnapshot(this, snapshot, own == null ? metadata.schema() : own);
  }

  /** The log says what was current, which a snapshot's own time does not after a rollback. */
  private long idAt(Instant time) {
    List<HistoryEntry> log = metadata.snapshotLog();
    for (int i = log.size() - 1; i >= 0; i--) {
      if (!Instant.ofEpochMilli(log.get(i).timestampMillis()).isAfter(time)) {
        return log.get(i).snapshotId();
      }
    }
    throw new InlayException(
        ErrorCode.INVALID_ARGUMENT,
        "%s has no snapshot as old as %s. %s"
            .formatted(
                name,
                time,
                log.isEmpty()
                    ? "Its snapshot log is empty"
                    : "Its oldest is from " + Instant.ofEpochMilli(log.get(0).timestampMillis())));
  }

  private static ManagedTable.Change change(Snapshot snapshot) {
    Map<String, String> summary = requireNonNullElse(snapshot.summary(), Map.of());
    return new ManagedTable.Change(
        snapshot.snapshotId(),
        Instant.ofEpochMilli(snapshot.timestampMillis()),
        requireNonNullElse(snapshot.operation(), "unknown"),
        JsonUtil.mapper().valueToTree(summary).toString());
  }
}
