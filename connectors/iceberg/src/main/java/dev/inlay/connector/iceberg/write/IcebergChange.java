package dev.inlay.connector.iceberg.write;

import static java.util.Objects.requireNonNull;

import dev.inlay.connector.iceberg.storage.Failures;
import dev.inlay.connector.iceberg.storage.MetadataFolder;
import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Product;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.managed.NewFiles;
import dev.inlay.lake.managed.TableChange;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.parquet.write.NumberedField;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Upload;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** One new snapshot of the Iceberg table in a folder, which need not exist yet. */
final class IcebergChange implements TableChange {
  private final Folder root;
  private final NewFiles files;
  private final QueryContext context;
  private final MetadataFolder.@Nullable Current found;
  private final TableMetadata base;
  private final FolderOperations operations;
  private final List<NumberedField> schema;
  private final Partitions partitions;
  private final String id = UUID.randomUUID().toString();
  private int filesStarted;

  IcebergChange(
      TableFolder folder,
      List<Field> columns,
      List<String> partitionBy,
      NewFiles files,
      QueryContext context) {
    this.root = folder.root();
    this.files = files;
    this.context = context;
    this.found = FolderOperations.look(folder, context);
    this.base =
        found == null ? NewTable.define(root.path(), columns, partitionBy) : found.metadata();
    this.operations =
        new FolderOperations(folder, base.location(), found, files, context.unstoppable());
    this.schema = StoredSchema.of(root.path(), base);
    this.partitions = new Partitions(base.spec(), root.path());
    requirePartitionedBy(partitionBy);
  }

  @Override
  public boolean isNew() {
    return found == null;
  }

  @Override
  public List<NumberedField> schema() {
    return schema;
  }

  @Override
  public List<Key> keys() {
    return partitions.keys();
  }

  @Override
  public String nextPath(List<@Nullable Object> keys) {
    if (isNew() && filesStarted == 0) {
      try (Upload claim = files.create(claim())) {
        claim.finish();
      }
    }
    String folders = partitions.folders(partitions.of(keys));
    return root.pathOf(
        String.format(Locale.ROOT, "data/%s%s-%06d.parquet", folders, id, filesStarted++));
  }

  @Override
  public void commit(List<Added> added, boolean replace) {
    if (added.isEmpty() && !replace && !isNew()) {
      return;
    }
    try {
      transact(added, replace && !isNew());
    } catch (CommitStateUnknownException e) {
      files.keep();
      throw new InlayException(
          ErrorCode.IO,
          requireNonNull(e.getCause()).getMessage()
              + "\nThe table is whole, but check whether it has the change before repeating that",
          e);
    } catch (RuntimeException e) {
      if (!operations.hasCommitted()) {
        throw explain(e);
      }
    }
    files.keep();
    files.discard(claim());
    tellOtherReaders();
  }

  private void transact(List<Added> added, boolean replace) {
    Transaction transaction =
        isNew()
            ? Transactions.createTableTransaction(root.path(), operations, base)
            : Transactions.newTransaction(root.path(), operations);
    MetricsConfig detail = MetricsConfig.forTable(transaction.table());
    Stream<DataFile> entries = added.stream().map(file -> entry(file, detail));
    SnapshotUpdate<?> update;
    if (replace) {
      OverwriteFiles overwrite = overwrite(transaction);
      entries.forEach(overwrite::addFile);
      update = overwrite;
    } else {
      AppendFiles append = transaction.newAppend();
      entries.forEach(append::appendFile);
      update = append;
    }
    update.set("engine-name", Product.NAME);
    update.set("engine-version", Product.VERSION);
    update.commit();
    transaction.commitTransaction();
  }

  /** The new rows may have been made from the old, so a change in between must not be lost. */
  private OverwriteFiles overwrite(Transaction transaction) {
    OverwriteFiles overwrite =
        transaction
            .newOverwrite()
            .overwriteByRowFilter(Expressions.alwaysTrue())
            .validateNoConflictingData()
            .validateNoConflictingDeletes();
    return base.currentSnapshot() == null
        ? overwrite
        : overwrite.validateFromSnapshot(base.currentSnapshot().snapshotId());
  }

  private DataFile entry(Added file, MetricsConfig detail) {
    return DataFiles.builder(base.spec())
        .withPath(operations.locationOf(file.path().substring(root.pathOf("").length())))
        .withFormat(FileFormat.PARQUET)
        .withPartition(partitions.of(file.keys()))
        .withFileSizeInBytes(file.summary().bytes())
        .withSplitOffsets(file.summary().groupOffsets())
        .withMetrics(FileMetrics.of(file.summary(), base.schema(), detail))
        .build();
  }

  private InlayException explain(RuntimeException failure) {
    // The library's threads wrap what the storage throws.
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof InlayException own) {
        return own;
      }
    }
    boolean isRace =
        failure instanceof CommitFailedException || failure instanceof ValidationException;
    return new InlayException(
        isRace ? ErrorCode.CONFLICT : ErrorCode.IO,
        (isRace ? "Another writer changed %s meanwhile" : "Cannot commit to %s")
                .formatted(root.path())
            + ", so nothing was changed: "
            + Failures.brief(Objects.toString(failure.getMessage(), failure.toString())),
        failure);
  }

  private void tellOtherReaders() {
    try {
      operations.writeHint();
    } catch (InlayException e) {
      context
          .warnings()
          .add(
              "The change to %s is committed, but a reader that trusts its %s may miss that: %s"
                  .formatted(root.path(), MetadataFolder.HINT, e.getMessage()));
    }
    if (found != null && !found.name().commitsByName()) {
      context
          .warnings()
          .add(
              "%s was written through a catalog, which still points to %s. Register the folder's newest metadata file there, or the catalog's next commit will drop this one"
                  .formatted(root.path(), found.name().name()));
    }
    if (!root.storage().realPath(root.path()).equals(recordedHome())) {
      context
          .warnings()
          .add(
              "%s records its location as %s. The new files are in this folder, but other engines will look for them there"
                  .formatted(root.path(), base.location()));
    }
  }

  private String recordedHome() {
    String path = root.storage().resolve(TablePaths.plain(base.location()));
    return path == null ? base.location() : root.storage().realPath(path);
  }

  private void requirePartitionedBy(List<String> given) {
    List<String> have = partitions.describe();
    if (!given.isEmpty() && !String.join("\0", have).equalsIgnoreCase(String.join("\0", given))) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "%s exists, and is %s. Leave PARTITION_BY out, since new rows follow the table"
              .formatted(
                  root.path(),
                  have.isEmpty()
                      ? "not partitioned"
                      : "partitioned by " + String.join(", ", have)));
    }
  }

  /**
   * A file that marks the folder as Iceberg's until the first commit. Without it, the files of a
   * write that is under way or has died would be read as plain Parquet.
   */
  private String claim() {
    return root.pathOf(MetadataFolder.NAME + "/pending-" + id + ".metadata.json.tmp");
  }
}
