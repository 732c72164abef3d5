package dev.inlay.lake.index.build;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Progress;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.format.ColumnName;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Adds indexes to many files' sidecars, or drops them, on all of a statement's threads.
 *
 * @param table the stored columns of the files' table, whose types the keys of text take
 */
public record Indexing(
    SidecarPlaces places, List<Field> table, boolean skipCorrupt, QueryContext context) {
  private static final int MAX_NAME_BYTES = 255;

  /** Each try that fails has lost to another writer, who has then finished. */
  private static final int TRIES = 8;

  /**
   * Indexes the columns with these names, each a column's and then its fields'. A file that lacks
   * one needs no index of it. Returns what became of each file's sidecar. Files that can have none
   * get a warning, unless all are so, which fails.
   */
  public List<Indexer.Outcome> add(List<DataFile> files, List<List<String>> columns) {
    files.forEach(file -> requireName(file.file()));
    NavigableMap<String, String> obstacles = new ConcurrentSkipListMap<>();
    List<Indexer.Outcome> outcomes =
        forEach(
            files,
            (file, share, own) -> {
              FileContents contents = file.describe(skipCorrupt, own).readAs(table);
              String obstacle = Indexer.obstacle(contents);
              if (obstacle != null) {
                obstacles.put(file.file().path(), obstacle);
                return Indexer.Outcome.IMPOSSIBLE;
              }
              List<FileColumn> found = find(columns, file, contents);
              double steps = found.size() * (double) Math.max(1, estimatedRows(contents));
              return new Indexer(file.file(), contents, places, own)
                  .add(found, rows -> share.advance(rows / steps));
            });
    if (!obstacles.isEmpty()) {
      report(obstacles, files.size());
    }
    return outcomes;
  }

  private static long estimatedRows(FileContents contents) {
    return contents instanceof StreamedContents records
        ? records.estimatedRows()
        : contents.rowGroups().stream().mapToLong(RowGroup::rows).sum();
  }

  private void report(NavigableMap<String, String> obstacles, int files) {
    Map.Entry<String, String> first = obstacles.firstEntry();
    String message =
        "Cannot index %s of %s files, such as %s: %s. Use Parquet, or CSV or JSONL that is neither compressed nor UTF-16"
            .formatted(obstacles.size(), files, first.getKey(), first.getValue());
    if (obstacles.size() == files) {
      throw new InlayException(ErrorCode.UNSUPPORTED, message);
    }
    context.warnings().add(message);
  }

  /** Takes the columns out of the files' sidecars, even those of files that cannot be read. */
  public List<Indexer.Outcome> drop(List<DataFile> files, List<List<String>> columns) {
    return forEach(
        files,
        (file, share, own) -> {
          FileContents contents = file.describeIfReadable(own.quiet());
          return new Indexer(file.file(), contents, places, own)
              .drop(columns, column -> nameInTable(column, file, contents));
        });
  }

  /** What the table now calls a sidecar's column. One that it has lost keeps its stored name. */
  public List<String> nameInTable(ColumnName stored, DataFile file, FileContents contents) {
    FileColumn column = FileColumn.named(stored.names(), contents.fields());
    if (column == null) {
      return stored.names();
    }
    List<String> names =
        column.along(file.view().fields(contents)).stream().map(Field::name).toList();
    return FileColumn.named(names, table) == null ? stored.names() : names;
  }

  private interface Change {
    Indexer.Outcome apply(DataFile file, Share share, QueryContext context);
  }

  /** One file's part of the statement's progress, which is a step for each of its bytes. */
  private static final class Share {
    private final Progress progress;
    private final long size;
    private long left;

    Share(Progress progress, long size) {
      this.progress = progress;
      this.size = size;
      this.left = size;
    }

    void advance(double fraction) {
      long steps = Math.min(left, (long) Math.ceil(fraction * size));
      left -= steps;
      progress.advance(steps);
    }
  }

  /** Those of the table's columns that a scan reads from the file, and that can have an index. */
  public static List<FileColumn> find(
      List<List<String>> columns, DataFile file, FileContents contents) {
    List<Field> fields = file.view().fields(contents);
    return columns.stream()
        .map(names -> FileColumn.named(names, fields))
        .filter(column -> column != null && Indexer.accepts(column.type(fields)))
        .filter(column -> file.view().constant(column.along(fields).get(0).name(), true) == null)
        .toList();
  }

  private void requireName(StoredFile file) {
    Address sidecar = places.of(file);
    int bytes = Bytes.utf8(new Folder(sidecar.storage(), sidecar.path()).name()).array().length;
    if (bytes > MAX_NAME_BYTES && !sidecar.storage().isRemote()) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED,
          "The name of %s is too long for a sidecar, whose name would take %s bytes. The limit is %s"
              .formatted(file.path(), bytes, MAX_NAME_BYTES));
    }
  }

  private List<Indexer.Outcome> forEach(List<DataFile> files, Change change) {
    Progress progress = context.counters().progress();
    progress.expect(files.stream().mapToLong(file -> file.file().size()).sum());
    boolean remote =
        files.stream()
            .map(DataFile::file)
            .anyMatch(file -> file.storage().isRemote() || places.of(file).storage().isRemote());
    return new Lanes(remote, context)
        .map(
            files,
            (file, own) -> {
              Share share = new Share(progress, file.file().size());
              Indexer.Outcome outcome = persist(file, change, share, own);
              share.advance(1);
              return outcome;
            });
  }

  /** Starts again if the file or its sidecar is replaced meanwhile. */
  private Indexer.Outcome persist(DataFile listed, Change change, Share share, QueryContext first) {
    DataFile file = listed;
    QueryContext own = first;
    for (int tries = 1; ; tries++) {
      own.cancellation().check();
      try {
        return change.apply(file, share, own);
      } catch (InlayException e) {
        if (e.code() != ErrorCode.FILE_CHANGED || tries == TRIES) {
          throw withRemedy(e, file.file());
        }
      }
      own = own.afresh();
      StoredFile now = file.file().storage().findFile(file.file().path(), own);
      if (now == null) {
        own.warnings().add("Skipped a file that is no longer there: " + file.file().path());
        return Indexer.Outcome.GONE;
      }
      file = new DataFile(now, file.format(), file.keys(), Sighting.UNKNOWN, file.view());
    }
  }

  private InlayException withRemedy(InlayException failure, StoredFile file) {
    String message = failure.getMessage();
    boolean unwritable =
        failure.code() == ErrorCode.READ_ONLY
            || (message.contains(SidecarNames.of(file.name()))
                && (failure.code() == ErrorCode.ACCESS_DENIED || message.contains("Read-only")));
    return unwritable && places.mirror() == null
        ? new InlayException(
            failure.code(),
            "Cannot keep a sidecar beside %s. Set index_dir to a folder that can be written. %s"
                .formatted(file.path(), message),
            failure)
        : failure;
  }
}
