package dev.inlay.lake.commit;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Moves;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, and what must change in a listing to show it: its own commit, if that was
 * still being carried out, and in reverse every commit made since. Any thread may call it.
 */
final class Version implements Moves.Tracker {
  private final Folder root;
  private final long number;
  private final boolean writerSeen;
  private final boolean wasPending;

  /** By folder and then name: what belongs there, whatever a listing says. */
  private final Map<String, Map<String, Entry>> present = new HashMap<>();

  /** By path: the files that later commits add, and those that the version's own removes. */
  private final Set<String> later = new HashSet<>();

  private final Map<String, Commit.Removed> departing = new HashMap<>();

  /** By path and version: where a file may be, in the order in which it comes there. */
  private final Map<List<String>, List<String>> places = new HashMap<>();

  private final Set<String> changedFolders = ConcurrentHashMap.newKeySet();
  private final List<Folder> unchecked = new ArrayList<>();
  private volatile long next;

  /** {@code pending} is the commit with this number, unless that has been carried out. */
  Version(Folder root, long number, @Nullable Commit pending, boolean writerSeen) {
    this.root = root;
    this.number = number;
    this.writerSeen = writerSeen;
    this.wasPending = pending != null;
    this.next = number + 1;
    if (pending != null) {
      apply(pending);
    }
  }

  Snapshot.Mark mark() {
    return new Snapshot.Mark(root, number, wasPending);
  }

  /** Notes a listing that {@link #catchUp} has yet to vouch for. */
  synchronized void listed(Folder folder) {
    unchecked.add(folder);
  }

  /** How many commits have been made since, as far as is known. */
  long commitsSince() {
    return next - number - 1;
  }

  /** Learns of the commits that the listings so far may have shown a part of. */
  synchronized void catchUp(QueryContext context) {
    boolean more = !unchecked.isEmpty();
    while (more) {
      more =
          root.storage()
                  .existsAfter(
                      unchecked,
                      root.pathOf(LogNames.commit(next)),
                      writerSeen || commitsSince() > 0,
                      context)
              && undoNext(context);
    }
    unchecked.clear();
  }

  /** Whether a commit has to do with this folder, or with one below it. */
  boolean changes(Folder folder) {
    return changedFolders.contains(folder.path());
  }

  synchronized List<Entry> correct(
      Folder folder, List<Entry> listed, Predicate<String> wanted, QueryContext context) {
    Map<String, Entry> entries = new TreeMap<>();
    for (Entry entry : listed) {
      if (!later.contains(entry.path()) && !isDeparting(entry, context)) {
        entries.put(entry.name(), entry);
      }
    }
    present
        .getOrDefault(folder.path(), Map.of())
        .forEach(
            (name, entry) -> {
              if (wanted.test(name)) {
                entries.put(name, entry);
              }
            });
    return List.copyOf(entries.values());
  }

  @Override
  public @Nullable StoredFile locate(StoredFile file, QueryContext context) {
    if (!file.path().startsWith(root.pathOf(""))) {
      return null;
    }
    while (true) {
      long known = next;
      StoredFile found = findAmongPlaces(file, context);
      if (found != null || (!undoNext(context) && next == known)) {
        return found;
      }
    }
  }

  private @Nullable StoredFile findAmongPlaces(StoredFile file, QueryContext context) {
    for (String place : placesOf(file)) {
      StoredFile found = SmallFiles.find(root.storage(), place, context);
      if (found != null && found.size() == file.size()) {
        return found;
      }
    }
    return null;
  }

  private synchronized List<String> placesOf(StoredFile file) {
    return List.copyOf(places.getOrDefault(List.of(file.path(), file.version()), List.of()));
  }

  private synchronized void apply(Commit commit) {
    for (Commit.Removed file : commit.removed()) {
      departing.put(root.pathOf(file.path()), file);
      touch(root.pathOf(file.path()));
    }
    for (Commit.Added file : commit.added()) {
      String path = root.pathOf(file.path());
      keep(new StoredFile(root.storage(), path, file.size(), Moves.UNPLACED));
      placesOf(path, Moves.UNPLACED).addAll(List.of(root.pathOf(commit.staged(file)), path));
    }
  }

  /** Says whether there is a further commit. */
  private synchronized boolean undoNext(QueryContext context) {
    Commit commit = Commit.read(root, next, context);
    if (commit == null) {
      return false;
    }
    for (int i = 0; i < commit.removed().size(); i++) {
      Commit.Removed file = commit.removed().get(i);
      String path = root.pathOf(file.path());
      if (!later.contains(path)) {
        keep(new StoredFile(root.storage(), path, file.size(), file.version()));
        placesOf(path, file.version()).add(root.pathOf(commit.retired(i)));
        placesOf(path, Moves.UNPLACED).add(root.pathOf(commit.retired(i)));
      }
    }
    for (Commit.Added file : commit.added()) {
      later.add(root.pathOf(file.path()));
      touch(root.pathOf(file.path()));
    }
    // Listings that are kept for later statements may now be of two versions.
    root.storage().forgetListings(context.afresh());
    next++;
    return true;
  }

  private List<String> placesOf(String path, String version) {
    return places.computeIfAbsent(List.of(path, version), key -> new ArrayList<>());
  }

  /** Makes a file present, with the folders that lead to it. */
  private void keep(StoredFile file) {
    for (Entry entry = file; entry.path().length() > root.path().length(); entry = entry.parent()) {
      present
          .computeIfAbsent(entry.parent().path(), path -> new HashMap<>())
          .putIfAbsent(entry.name(), entry);
    }
    touch(file.path());
  }

  private void touch(String file) {
    Folder folder = new Folder(root.storage(), file);
    while (folder.path().length() > root.path().length()) {
      folder = folder.parent();
      changedFolders.add(folder.path());
    }
  }

  private boolean isDeparting(Entry entry, QueryContext context) {
    Commit.Removed removed = departing.get(entry.path());
    try {
      return removed != null
          && entry instanceof StoredFile file
          && SmallFiles.matches(file, removed, context);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.FILE_CHANGED) {
        throw e;
      }
      return true;
    }
  }
}
