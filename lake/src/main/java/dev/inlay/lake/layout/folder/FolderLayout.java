package dev.inlay.lake.layout.folder;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.PartitionFilter;
import dev.inlay.lake.layout.Survey;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table found by walking folders: flat, Hive, date-labelled, or any mix of these. */
public final class FolderLayout implements Layout {
  /** In a date-labelled table, a folder of withdrawn files. */
  static final String BACKOUT = "BACKOUT";

  private final Origin origin;
  private final PartitionKeys keys;

  /** Without a file the table had only its keys for columns, which no file fits. */
  private final boolean foundEmpty;

  private final boolean remote;

  private FolderLayout(Origin origin, PartitionKeys keys, boolean foundEmpty, boolean remote) {
    this.remote = remote;
    this.foundEmpty = foundEmpty;
    this.origin = origin;
    this.keys = keys;
  }

  /** Lists the whole table, to learn its keys and their types from the folders that hold data. */
  public static Survey survey(
      Folder root, FileFormats formats, Declaration declaration, QueryContext context) {
    Origin origin =
        (wanted, walking) ->
            List.of(
                new Step.Descend(
                        root,
                        Labels.ROOT,
                        new FolderReader(
                            formats,
                            declaration.style(),
                            Labels.ROOT,
                            Boundary.OPEN,
                            wanted,
                            walking))
                    .asRoot(walking));
    return survey(origin, declaration, context);
  }

  static Survey survey(Origin origin, Declaration declaration, QueryContext context) {
    // What is left out is for scans to report: they may never come to it.
    List<Step> first = origin.steps((labels, below) -> true, context.quiet());
    List<Step.Found> found = new ArrayList<>();
    List<Labels> folders = new ArrayList<>();
    try (Walk walk = Walk.of(first, false, context)) {
      for (Step.Found next = walk.next(); next != null; next = walk.next()) {
        found.add(next);
        folders.add(next.labels());
      }
    }
    if (found.isEmpty()
        && declaration.style() == Declaration.Style.DETECTED
        && first.get(0) instanceof Step.Descend root) {
      // A dated table whose first frame is still being written is empty, not absent.
      folders.addAll(firstDay(root.folder().list(name -> true, context), context));
    }
    PartitionKeys keys = PartitionKeys.covering(folders, declaration);
    List<DataFile> files = new ArrayList<>(found.size());
    for (Step.Found each : found) {
      files.add(dataFile(each, keys));
    }
    boolean remote = first.stream().anyMatch(Step::isRemote);
    return new Survey(new FolderLayout(origin, keys, files.isEmpty(), remote), files);
  }

  /** Whether any of a folder's entries is a Hive folder, or leads to a whole date. */
  public static boolean hasPartitions(List<Entry> entries, QueryContext context) {
    for (Entry entry : entries) {
      if (entry instanceof Folder && HiveLabel.parse(entry.name()) != null) {
        return true;
      }
    }
    return !firstDay(entries, context).isEmpty();
  }

  /** Whether a folder of this name in a table's root is the table's, and not a table of its own. */
  public static boolean claims(String name) {
    return name.equals(BACKOUT) || !Labels.ROOT.enter(name).isEmpty();
  }

  @Override
  public List<Field> partitionKeys() {
    return keys.fields();
  }

  @Override
  public @Nullable DateKeys dateKeys(int firstKey) {
    return keys.dateKeys(firstKey);
  }

  @Override
  public boolean isRemote() {
    return remote;
  }

  @Override
  public FileListing list(PartitionFilter filter, QueryContext context) {
    List<Step> first =
        origin.steps((labels, below) -> filter.mayMatch(keys.possible(labels, below)), context);
    Walk walk = Walk.of(first, filter.mayStopEarly(), context);
    return new FileListing() {
      @Override
      public @Nullable DataFile next() {
        Step.Found found;
        try {
          found = walk.next();
        } catch (InlayException e) {
          throw ManagedFolder.metByScan(e);
        }
        if (found != null && foundEmpty) {
          throw PartitionKeys.misfit(found.file(), "it had no files");
        }
        return found == null ? null : dataFile(found, keys);
      }

      @Override
      public void close() {
        walk.close();
      }
    };
  }

  private static DataFile dataFile(Step.Found found, PartitionKeys keys) {
    return new DataFile(
        found.file(), found.format(), keys.values(found.labels(), found.file()), found.sidecar());
  }

  private static List<Labels> firstDay(List<Entry> entries, QueryContext context) {
    DateLabel day = firstDay(entries, DateLabel.NONE, context);
    return day == null ? List.of() : List.of(new Labels(List.of(), day));
  }

  private static @Nullable DateLabel firstDay(
      List<Entry> entries, DateLabel above, QueryContext context) {
    for (Entry entry : entries) {
      DateLabel label = above.next(entry.name());
      if (label != null && entry instanceof Folder folder) {
        DateLabel day =
            label.hasDay()
                ? label
                : firstDay(folder.list(name -> label.next(name) != null, context), label, context);
        if (day != null) {
          return day;
        }
      }
    }
    return null;
  }
}
