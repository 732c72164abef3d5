package dev.inlay.lake.managed;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter;
import dev.inlay.lake.storage.Upload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files that one write makes in a managed folder, under names that no other writer uses.
 * Closing removes them unless they are to be kept. Any thread may call it.
 */
public final class NewFiles implements AutoCloseable {
  private final Storage storage;
  private final Boundary boundary;
  private final QueryContext context;
  private final Set<String> paths = ConcurrentHashMap.newKeySet();

  /** The folders below this one may have been made for the files. */
  private final Folder standing;

  private volatile boolean kept;

  public NewFiles(TableFolder table, QueryContext context) {
    this.storage = table.root().storage().uncached();
    this.boundary = table.boundary();
    this.context = context;
    Folder folder = table.root();
    while (!storage.isRemote()
        && storage.find(folder.path(), context) == null
        && !folder.equals(folder.parent())) {
      folder = folder.parent();
    }
    this.standing = folder;
  }

  public Upload create(String path) {
    expect(path);
    return storage.writer().upload(path, StorageWriter.IfExists.REPLACE, context);
  }

  /** Takes note of a file that a library is about to make. */
  public void expect(String path) {
    boundary.check(path);
    paths.add(path);
  }

  /** Removes a file if this write made it. One that cannot be removed is only litter. */
  public void discard(String path) {
    if (paths.remove(path)) {
      remove(List.of(path), List.of());
    }
  }

  /** Says that a version of the table names the files, or may. */
  public void keep() {
    kept = true;
  }

  @Override
  public void close() {
    if (!kept && !paths.isEmpty()) {
      Background.runUninterrupted(() -> remove(List.copyOf(paths), folders()));
    }
  }

  /** Deepest first. */
  private List<Folder> folders() {
    Set<Folder> folders = new TreeSet<>(Comparator.comparing(Folder::path).reversed());
    for (String path : paths) {
      Folder folder = new Folder(storage, path).parent();
      while (folder.path().length() > standing.path().length() && folders.add(folder)) {
        folder = folder.parent();
      }
    }
    return List.copyOf(folders);
  }

  private void remove(List<String> files, List<Folder> foldersIfEmpty) {
    QueryContext toTheEnd = context.unstoppable().afresh();
    try {
      List<Entry> entries = new ArrayList<>();
      Background.mapIf(
              storage.isRemote(),
              files,
              path -> Optional.ofNullable(storage.findFile(path, toTheEnd)))
          .forEach(file -> file.ifPresent(entries::add));
      entries.addAll(foldersIfEmpty);
      storage.writer().delete(entries, toTheEnd);
    } catch (InlayException e) {
      context.warnings().add("Files that are no part of the table remain: " + e.getMessage());
    }
  }
}
