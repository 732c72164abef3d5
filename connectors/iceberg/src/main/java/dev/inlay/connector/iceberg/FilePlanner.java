package dev.inlay.connector.iceberg;

import dev.inlay.connector.iceberg.storage.Failures;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.managed.ManagedFile;
import dev.inlay.lake.managed.ManagedView;
import dev.inlay.lake.storage.Background;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Finds the files of one scan: manifests by their partitions' bounds, then files by their partition
 * and their columns' bounds. Manifests are read as the scan comes to them.
 */
final class FilePlanner {
  private static final int REMOTE_MANIFESTS_AT_ONCE = 32;

  private final TableState table;
  private final Columns columns;
  private final WantedRows wanted;
  private final Manifests manifests;
  private final DeleteIndex deletes;
  private final Map<Integer, Partitioning> partitionings = new ConcurrentHashMap<>();

  FilePlanner(TableState table, Columns columns, WantedRows wanted, QueryContext context) {
    this.table = table;
    this.columns = columns;
    this.wanted = wanted;
    this.manifests = new Manifests(table.paths(), context);
    this.deletes = new DeleteIndex(columns, table.paths());
  }

  /** The oldest come first, so that appended rows keep their order. */
  Stream<ManagedFile> files(Snapshot snapshot) {
    List<ManifestFile> all = new ArrayList<>(manifests.of(snapshot));
    if (all.isEmpty() && IcebergSnapshot.total(snapshot, SnapshotSummary.ADDED_FILES_PROP) > 0) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE, snapshot.manifestListLocation() + " has lost its manifests");
    }
    Collections.reverse(all);
    entries(all, ManifestContent.DELETES)
        .forEach(
            file ->
                deletes.add(file, partitioning(file.partition().spec()).spec().isUnpartitioned()));
    return entries(all, ManifestContent.DATA)
        .filter(file -> wanted.test().test(column -> values(file, column)))
        .map(this::describe);
  }

  /** Those in the wanted partitions. */
  private Stream<ManifestEntry> entries(List<ManifestFile> all, ManifestContent content) {
    List<ManifestFile> chosen =
        all.stream()
            .filter(manifest -> manifest.content() == content)
            .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
            .filter(manifest -> partitioning(manifest.partitionSpecId()).mayWant(manifest))
            .toList();
    boolean isRemote = table.root().storage().isRemote();
    int step = isRemote ? REMOTE_MANIFESTS_AT_ONCE : 1;
    return IntStream.iterate(0, from -> from < chosen.size(), from -> from + step)
        .mapToObj(from -> chosen.subList(from, Math.min(from + step, chosen.size())))
        .flatMap(some -> Background.mapIf(isRemote, some, this::read).stream())
        .flatMap(List::stream)
        .filter(file -> partitioning(file.partition().spec()).mayWant(file.partition()));
  }

  private List<ManifestEntry> read(ManifestFile manifest) {
    return manifests.entries(manifest, partitioning(manifest.partitionSpecId()).spec());
  }

  private ManagedFile describe(ManifestEntry file) {
    ManagedView view =
        new ManagedView(
            columns.fields(),
            partitioning(file.partition().spec()).constants(file.partition()),
            deletes.of(file));
    return new ManagedFile(
        table.paths().resolve(file.location()),
        file.size(),
        file.format().name().toLowerCase(Locale.ROOT),
        view,
        column -> values(file, column));
  }

  private ValueSet values(ManifestEntry file, ScanColumn column) {
    NestedField field = columns.scalar(column);
    return field == null ? ValueSet.ALL : file.values(field, column.path().size() == 1);
  }

  private Partitioning partitioning(int specId) {
    return partitionings.computeIfAbsent(
        specId,
        id -> {
          PartitionSpec spec = table.metadata().spec(id);
          if (spec == null) {
            throw new InlayException(
                ErrorCode.CORRUPT_FILE,
                "%s has a manifest of the partition spec %s, which its metadata lacks"
                    .formatted(table.name(), id));
          }
          return Failures.parsing(table.name(), () -> new Partitioning(spec, columns, wanted));
        });
  }
}
