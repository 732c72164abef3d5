package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.catalog.Destination;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.Survey;
import dev.inlay.lake.layout.folder.FolderNames;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.schema.SchemaMerger;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.write.WriteOptions.IfExists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is in the folder that COPY writes to, and whether the new rows may join or replace it. */
final class ExistingTable {
  private final Destination target;
  private final List<DataFile> files;
  private final List<Field> keys;
  private final SchemaMerger schemas;

  private ExistingTable(
      Destination target, List<DataFile> files, List<Field> keys, SchemaMerger schemas) {
    this.target = target;
    this.files = files;
    this.keys = keys;
    this.schemas = schemas;
  }

  /** Fails if the folder is not one that may be written to in this way. */
  static ExistingTable at(Destination target, IfExists ifExists) {
    if (target.isEmpty()) {
      return new ExistingTable(target, List.of(), List.of(), new SchemaMerger());
    }
    String path = target.address().path();
    if ((ifExists != IfExists.APPEND || !target.isTable()) && target.holdsOtherTables()) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          path + " exists and holds other tables. Name one table's folder or file");
    }
    if (ifExists == IfExists.FAIL) {
      throw alreadyExists(path);
    }
    Survey survey = target.survey();
    return ifExists == IfExists.OVERWRITE || survey.files().isEmpty()
        ? new ExistingTable(target, survey.files(), List.of(), new SchemaMerger())
        : new ExistingTable(
            target, survey.files(), survey.layout().partitionKeys(), target.schemasOf(survey));
  }

  static InlayException alreadyExists(String path) {
    return new InlayException(
        ErrorCode.INVALID_ARGUMENT,
        path + " already exists. Add OVERWRITE to replace its rows, or APPEND to add to them");
  }

  List<DataFile> files() {
    return files;
  }

  boolean hasFiles() {
    return !files.isEmpty();
  }

  /** The keys that new rows must fit. One that has been only NULL has no type yet. */
  List<Field> keys() {
    List<Field> settled = new ArrayList<>();
    for (Field key : keys) {
      int at = settled.size();
      boolean hasValue = files.stream().anyMatch(file -> file.keys().get(at) != null);
      settled.add(hasValue ? key : new Field(key.name(), SimpleType.NULL));
    }
    return settled;
  }

  /** Fails unless the table would have the same keys, and columns that merge, with the new rows. */
  void requireFit(Partitioning added, OutputFormat format) {
    List<String> have = new ArrayList<>(Columns.names(keys));
    List<String> given = new ArrayList<>(Columns.names(added.hiveKeys()));
    if (added.isDated()) {
      given.add(FolderNames.DATE_KEY);
      // Whole days may stand beside hourly ones.
      if (have.remove(FolderNames.HOUR_KEY)) {
        Partitioning.refuseHidden(Columns.names(format.columnsAsRead()), FolderNames.HOUR_KEY);
      }
    }
    if (!String.join("/", have).equalsIgnoreCase(String.join("/", given))) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "%s has %s, but the rows to append have %s. Give PARTITION_BY and DATE_FOLDERS as the table has them"
              .formatted(target.address().path(), describe(have), describe(given)));
    }
    requireMerge(schemas, "the rows to append", format);
  }

  /** Fails if the folder is a partition, and new rows in it would make its table unreadable. */
  void requireFitBeside(String root, OutputFormat format) {
    requireMerge(target.schemasBeside(root), "the new rows", format);
  }

  private static void requireMerge(SchemaMerger table, String rows, OutputFormat format) {
    table.add(rows, format.columnsAsRead(), format.typing());
    table.merge();
  }

  /** By its folder's path, a file that would hide a new one of this format, or be hidden by it. */
  static Map<String, DataFile> rivals(List<DataFile> files, FileFormat added) {
    Map<String, DataFile> rivals = new HashMap<>();
    for (DataFile file : files) {
      if ((file.format() == ParquetFormat.INSTANCE) != (added == ParquetFormat.INSTANCE)) {
        rivals.putIfAbsent(file.file().parent().path(), file);
      }
    }
    return rivals;
  }

  /**
   * The files that OVERWRITE retires. Those of other formats, which Parquet beside them kept out of
   * the table, would join it in a folder that gets no new Parquet, so there they go too.
   */
  Set<StoredFile> replacedFiles(Set<String> refilled, Warnings warnings) {
    Set<StoredFile> replaced = new LinkedHashSet<>();
    files.forEach(file -> replaced.add(file.file()));
    files.stream()
        .filter(file -> file.format().equals(ParquetFormat.INSTANCE))
        .map(file -> file.file().parent())
        .distinct()
        .filter(folder -> !refilled.contains(folder.path()))
        .flatMap(folder -> target.dataFilesIn(folder).stream())
        .filter(file -> !ParquetFormat.INSTANCE.equals(target.formatOf(file)))
        .forEach(
            file -> {
              replaced.add(file);
              warnings.add(
                  "OVERWRITE retires %s too, which would be read once no Parquet lies beside it"
                      .formatted(file.path()));
            });
    return replaced;
  }

  private static String describe(List<String> keys) {
    return keys.isEmpty()
        ? "no partition keys"
        : "the partition keys (" + String.join(", ", keys) + ")";
  }
}
