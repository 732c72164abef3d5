package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.folder.FolderLayout;
import dev.inlay.lake.layout.folder.ManagedFolder;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Trail;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One listing of a folder, and what it makes the folder: a table, a schema, or both. */
final class FolderContents {
  private final FileFormats formats;
  private final @Nullable String sidecarMirror;
  private final QueryContext context;
  private final Folder folder;
  private final Trail trail;
  private final ManagedFolder managed;
  private final List<Entry> entries;

  /**
   * @param sidecarMirror the path that holds the location's sidecars under {@code index_dir}. It is
   *     left out, since its partition folders would pass for tables
   */
  FolderContents(
      Folder folder,
      Trail trail,
      FileFormats formats,
      @Nullable String sidecarMirror,
      QueryContext context) {
    this.sidecarMirror = sidecarMirror;
    context.cancellation().check();
    this.folder = folder;
    this.trail = trail;
    this.formats = formats;
    this.context = context;
    ManagedFolder watcher = new ManagedFolder(folder);
    this.managed = watcher;
    this.entries =
        folder.list(
            name -> {
              watcher.notice(name);
              return !FileFormats.isHidden(name)
                  && (sidecarMirror == null || !sidecarMirror.equals(folder.pathOf(name)));
            },
            context);
  }

  /** Everything that is not hidden, in order of name. */
  List<Entry> entries() {
    return entries;
  }

  Folder folder() {
    return folder;
  }

  Trail trail() {
    return trail;
  }

  /** An unreadable {@code metadata} is suspected of being Iceberg's only beside {@code data}. */
  boolean isManaged() {
    try {
      return managed.isManaged(context);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.ACCESS_DENIED
          || entries.stream().anyMatch(entry -> entry.name().equals("data"))) {
        throw e;
      }
      return false;
    }
  }

  /** The connector that reads the folder, or null if it holds plain files. */
  @Nullable TableFormat tableFormat() {
    return isManaged() ? managed.format(context) : null;
  }

  void refuseIfManaged() {
    if (isManaged()) {
      managed.refuse(context);
    }
  }

  boolean isTable() {
    return isManaged() || entries.stream().anyMatch(this::isDataFile) || hasPartitions();
  }

  /** Whether the folder, as a location, is one table: it holds parts or partitions, and no more. */
  boolean isOneTable() {
    if (isManaged()) {
      return true;
    }
    boolean hasParts = entries.stream().anyMatch(entry -> isPart(entry) && isDataFile(entry));
    return (hasParts || hasPartitions()) && entries.stream().noneMatch(this::standsApart);
  }

  /** Whether a folder in it that is no partition holds data. */
  boolean hasTablesBelow() {
    return entries.stream().anyMatch(entry -> entry instanceof Folder && standsApart(entry));
  }

  /** Whether the files are named by words, and two of them each have a column the other lacks. */
  boolean holdsUnrelatedFiles(int maxFooters) {
    List<DataFile> files = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry instanceof StoredFile file) {
        FileFormat format = formats.of(file, context);
        if (format != null && !formats.isNamedByWord(file.name())) {
          return false;
        } else if (format != null) {
          files.add(new DataFile(file, format, List.of()));
        }
      }
    }
    return files.size() > 1 && !hasPartitions() && !nest(Footers.sample(files, maxFooters));
  }

  /**
   * Whether each file's columns are among those of every wider file. Stops at the first that are
   * not, which is usually the second, so only then are remote footers read all at once.
   */
  private boolean nest(List<DataFile> files) {
    boolean remote = files.get(0).file().storage().isRemote();
    Set<Set<String>> seen = new HashSet<>();
    for (int from = 0, to; from < files.size(); from = to) {
      to = from == 0 ? 2 : remote ? files.size() : from + 1;
      for (Set<String> names : Background.mapIf(remote, files.subList(from, to), this::columns)) {
        if (seen.stream()
            .anyMatch(other -> !other.containsAll(names) && !names.containsAll(other))) {
          return false;
        }
        seen.add(names);
      }
    }
    return true;
  }

  private Set<String> columns(DataFile file) {
    return names(Tolerance.attempt(() -> file.describe(false, context).fields()).orElse(List.of()));
  }

  private boolean hasPartitions() {
    return Tolerance.attempt(() -> FolderLayout.hasPartitions(entries, context)).orElse(false);
  }

  private boolean standsApart(Entry entry) {
    if (entry instanceof Folder folder) {
      return !FolderLayout.claims(folder.name()) && holdsData(folder);
    }
    return !isPart(entry) && isDataFile(entry);
  }

  private boolean holdsData(Folder folder) {
    return Tolerance.attempt(
            () -> {
              FolderContents inner =
                  new FolderContents(folder, trail.into(folder), formats, sidecarMirror, context);
              return inner.isTable()
                  || inner.entries.stream()
                      .anyMatch(entry -> entry instanceof Folder deeper && inner.holdsData(deeper));
            })
        .orElse(true);
  }

  private boolean isPart(Entry entry) {
    return formats.isNamedByWriter(entry.name());
  }

  private boolean isDataFile(Entry entry) {
    return entry instanceof StoredFile file
        && Tolerance.attempt(() -> formats.of(file, context) != null).orElse(true);
  }

  private static Set<String> names(List<Field> columns) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    columns.forEach(column -> names.add(column.name()));
    return names;
  }
}
