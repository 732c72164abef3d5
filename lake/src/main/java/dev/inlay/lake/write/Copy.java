package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.catalog.Destination;
import dev.inlay.lake.commit.FileWrite;
import dev.inlay.lake.commit.TableWrite;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.folder.FolderNames;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.write.WriteOptions.IfExists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One execution of COPY. If it fails or is cancelled, the target stays as it was. */
public final class Copy {
  private static final Pattern LIKE_A_FILE = Pattern.compile("(?is).+\\.(json|txt|xlsx?|gz|zst)");

  private final Destination target;
  private final WriteOptions options;
  private final Expressions expressions;
  private final QueryContext context;
  private final Partitioning partitioning;
  private final OutputFormat format;
  private final FileFormat reader;
  private final Plan rows;
  private final boolean grouped;
  private final IndexUpkeep indexes;

  /** {@code columns} are the plan's, with their names. Nothing is read or written yet. */
  public Copy(
      Plan plan,
      List<Field> columns,
      Destination target,
      WriteOptions options,
      Expressions expressions,
      QueryContext context) {
    List<SortKey> order = RowOrder.of(plan);
    this.target = target;
    this.options = options;
    this.expressions = expressions;
    this.context = context;
    this.partitioning = new Partitioning(columns, options);
    this.format =
        OutputFormat.of(
            options,
            target,
            partitioning.storedColumns(),
            partitioning.storedOrder(order),
            expressions);
    this.reader = target.formatWith(format.extension());
    this.rows = partitioning.keyed(plan, expressions);
    this.grouped = partitioning.isGroupedBy(order);
    this.indexes = new IndexUpkeep(target.sidecarPlaces(), reader, partitioning.indexed(), context);
  }

  /** Returns how many rows it wrote. */
  public long run() {
    target.address().storage().writer(); // Fails at once where nothing can be written.
    target.refuseManaged();
    boolean wasOneTable = target.isInOneTable();
    long count = target.extension() == null ? toFolder() : toFile();
    warnIfNoLongerOneTable(wasOneTable, target, context);
    indexes.finish();
    return count;
  }

  static void warnIfNoLongerOneTable(
      boolean wasOneTable, Destination target, QueryContext context) {
    if (wasOneTable && !target.isInOneTable()) {
      context
          .warnings()
          .add(
              "The location was one table. With "
                  + target.folder().name()
                  + " in it, it is a folder of tables, and the old name is gone");
    }
  }

  private long toFile() {
    String path = target.address().path();
    if (!partitioning.keys().isEmpty() || options.fileBytes() != null) {
      throw invalid(
          path + " names one file, but PARTITION_BY, DATE_FOLDERS and FILE_SIZE need a folder");
    }
    if (target.address().find(context) instanceof Folder) {
      throw invalid(path + " is a folder. End the path with / to write files into it");
    }
    warnOfNamesakeFolder();
    try (FileWrite write = FileWrite.begin(target.address(), target.boundary(), context)) {
      if (write.existing() != null && options.ifExists() != IfExists.OVERWRITE) {
        throw invalid(
            path
                + (options.ifExists() == IfExists.APPEND
                    ? " is one file, and APPEND can add rows only to a folder"
                    : " already exists. Add OVERWRITE to replace it"));
      }
      List<DataFile> old = new ArrayList<>();
      StoredFile existing = write.existing();
      if (existing != null) {
        // A sidecar goes by the path that is written, even if that is a link.
        StoredFile named =
            new StoredFile(existing.storage(), path, existing.size(), existing.version());
        old.add(new DataFile(named, reader, List.of()));
      }
      List<DataFile> around = old.isEmpty() ? filesOfTableAround() : List.of();
      warnOfRivals(around);
      // A file that joins a table is indexed like the rest of it.
      cover(
          List.of(target.address()),
          old.isEmpty() ? indexes.sample(around) : indexes.replacing(old));
      try (FileSeries file = new FileSeries(format, write::upload, Long.MAX_VALUE, context)) {
        drain(file::write);
        return file.finish();
      }
    }
  }

  private List<DataFile> filesOfTableAround() {
    Folder root = TableWrite.rootOf(target.folder().parent(), target.boundary());
    return target.boundary().allows(root.path()) ? target.filesBeside(root.path()) : List.of();
  }

  private void cover(List<Address> files, List<Set<List<String>>> inherited) {
    if (format.isIndexable()) {
      indexes.cover(files, inherited);
    }
  }

  /** A single file can still be read by its name, so this is no reason to refuse it. */
  private void warnOfRivals(List<DataFile> around) {
    Folder folder = target.folder().parent();
    DataFile rival = ExistingTable.rivals(around, reader).get(folder.path());
    if (rival != null) {
      context
          .warnings()
          .add(
              "%s also holds %s. Read as one table, the folder gives only the rows of its Parquet files"
                  .formatted(folder.path(), rival.file().name()));
    }
  }

  private void warnOfNamesakeFolder() {
    String stem = target.folder().parent().pathOf(target.stem());
    if (target.boundary().allows(stem)
        && target.address().storage().find(stem, context) instanceof Folder folder) {
      context
          .warnings()
          .add(
              "There is also a folder %s, which keeps that name. The file is the table \"%s\""
                  .formatted(folder.name(), target.folder().name()));
    }
  }

  private long toFolder() {
    checkFolder();
    try (TableWrite write = TableWrite.begin(target.folder(), target.boundary(), context);
        EndingUploads uploads = new EndingUploads()) {
      ExistingTable existing = ExistingTable.at(target, options.ifExists());
      boolean joins = options.ifExists() == IfExists.APPEND && existing.hasFiles();
      if (joins) {
        existing.requireFit(partitioning, format);
      }
      existing.requireFitBeside(write.root(), format);
      Map<String, DataFile> rivals =
          ExistingTable.rivals(joins ? existing.files() : List.of(), reader);
      PartitionPaths paths =
          new PartitionPaths(
              target.folder(), partitioning, existing.keys(), expressions.zone(), context);
      Set<String> filled = new HashSet<>();
      Function<List<@Nullable Object>, FileSeries> starter =
          keys -> {
            Folder folder = paths.folderOf(keys);
            refuseRival(rivals.get(folder.path()));
            filled.add(folder.path());
            return new FileSeries(
                format,
                () -> uploads.deferring(write.add(folder, format.extension())),
                options.maxFileBytes(),
                context);
          };
      long count = writePartitions(starter);
      if (!joins && (count == 0 || paths.lacksDay())) {
        try (FileSeries empty = starter.apply(paths.placeholder())) {
          empty.finish();
        }
      }
      if (options.ifExists() == IfExists.OVERWRITE) {
        existing
            .replacedFiles(reader == ParquetFormat.INSTANCE ? filled : Set.of(), context.warnings())
            .forEach(write::remove);
      }
      uploads.await();
      cover(write.addedFiles(), inheritedIndexes(existing, write.root()));
      write.commit();
      paths.warnOfOtherTypes();
      return count;
    }
  }

  private void refuseRival(@Nullable DataFile rival) {
    if (rival != null) {
      throw invalid(
          "Cannot append %s beside %s: in one folder, Parquet hides the rows of other formats. Give the FORMAT of the files that are there, or COPY the table to a new path to convert it"
              .formatted(format.extension(), rival.file().path()));
    }
  }

  /** The first files of a partition are indexed like the rest of their table. */
  private List<Set<List<String>>> inheritedIndexes(ExistingTable existing, String root) {
    if (!existing.hasFiles()) {
      return indexes.sample(target.filesBeside(root));
    }
    return options.ifExists() == IfExists.OVERWRITE
        ? indexes.replacing(existing.files())
        : indexes.sample(existing.files());
  }

  private void checkFolder() {
    Folder folder = target.folder();
    Limit.FOLDER_DEPTH.check(
        partitioning.hiveKeys().size() + (partitioning.isDated() ? FolderNames.DAY_DEPTH : 0),
        "The partitioning of " + folder.path());
    Entry found = target.address().find(context);
    if (found instanceof StoredFile) {
      throw invalid(
          folder.path()
              + " exists and is a file, but a path without a format's extension names a folder");
    }
    if (found == null && LIKE_A_FILE.matcher(folder.name()).matches()) {
      context
          .warnings()
          .add(
              "%s is a folder of .%s files, since its ending is no format's extension"
                  .formatted(folder.name(), format.extension()));
    }
    String namesake = folder.path() + "." + format.extension();
    if (found == null
        && target.boundary().allows(namesake)
        && folder.storage().find(namesake, context) instanceof StoredFile file) {
      context
          .warnings()
          .add(
              "The table "
                  + folder.name()
                  + " is now the new folder. "
                  + file.name()
                  + " is left as it was");
    }
    for (Folder above = folder; FolderNames.keyOf(above.name()) != null; above = above.parent()) {
      for (Field key : partitioning.hiveKeys()) {
        if (key.name().equalsIgnoreCase(FolderNames.keyOf(above.name()))) {
          throw invalid(
              folder.path()
                  + " already gives the key "
                  + key.name()
                  + " a value, so PARTITION_BY cannot");
        }
      }
    }
  }

  private long writePartitions(Function<List<@Nullable Object>, FileSeries> starter) {
    try (PartitionedFiles files =
        new PartitionedFiles(partitioning.keys(), partitioning.stored(), starter)) {
      drain(files::write);
      return files.finish();
    }
  }

  private void drain(Consumer<Batch> into) {
    Grouping.drain(rows, partitioning.keys(), grouped, context, into);
  }

  private static InlayException invalid(String message) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
