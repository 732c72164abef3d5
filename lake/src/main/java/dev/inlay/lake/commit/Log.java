package dev.inlay.lake.commit;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.index.format.SidecarFiles;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import dev.inlay.lake.storage.StorageWriter.Move;
import dev.inlay.lake.storage.StoredFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bookkeeping of one table, as its writers use it. Every step can be repeated after a crash.
 */
record Log(Folder root, Boundary boundary) {
  private static final int MAX_TRIES = 8;

  Log {
    root = new Folder(root.storage().uncached(), root.path());
  }

  /** The right to make the commit with this number. */
  record Turn(long number, Lease lease) {}

  /** Takes the next lease, after finishing or undoing the work of a writer that has died. */
  Turn takeTurn(QueryContext context) {
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      LogNames names = new LogNames();
      entries(context).forEach(entry -> names.notice(entry.name()));
      long latest = names.latest();
      if (names.hasLease(latest)) {
        Lease.requireLapsed(root.storage(), leasePath(latest), root.path(), context);
        Commit commit = Commit.read(root, latest, context);
        if (commit != null) {
          carryOut(commit, context);
        }
        delete(name -> name.equals(LogNames.lease(latest)), context);
      } else if (names.hasLease(latest + 1)) {
        Lease.requireLapsed(root.storage(), leasePath(latest + 1), root.path(), context);
        // An empty commit takes the number, in case that writer was only asleep.
        publish(
            new Commit(latest + 1, Instant.now(), Lease.newId(), List.of(), List.of()), context);
      } else {
        Turn turn = tryTurn(latest + 1, context);
        if (turn != null) {
          return turn;
        }
      }
    }
    throw conflict();
  }

  /** Says whether the commit got its number. If this fails, that is not known. */
  boolean publish(Commit commit, QueryContext context) {
    String path = root.pathOf(LogNames.commit(commit.number()));
    return writer().put(path, commit.toBytes(), IfExists.KEEP, context)
        || isPublished(commit, context);
  }

  boolean isPublished(Commit commit, QueryContext context) {
    Commit found = Commit.read(root, commit.number(), context);
    return found != null && found.writer().equals(commit.writer());
  }

  /**
   * Moves the files to where the commit says. New ones come first, so no engine finds rows missing.
   */
  void carryOut(Commit commit, QueryContext context) {
    Listed now = new Listed(root.storage(), context.afresh());
    List<Move> arrivals = new ArrayList<>();
    for (Commit.Added added : commit.added()) {
      StoredFile staged = now.find(root.pathOf(commit.staged(added)));
      if (staged != null) {
        arrivals.add(new Move(staged, root.pathOf(added.path())));
      }
    }
    List<Move> departures = new ArrayList<>();
    for (int i = 0; i < commit.removed().size(); i++) {
      Commit.Removed removed = commit.removed().get(i);
      StoredFile file = now.find(root.pathOf(removed.path()));
      if (file != null && SmallFiles.matches(file, removed, context)) {
        departures.add(new Move(file, root.pathOf(commit.retired(i))));
      }
    }
    for (List<Move> moves : List.of(arrivals, departures)) {
      moves.stream()
          .flatMap(
              move ->
                  Stream.of(
                      move.file().parent(), new Folder(root.storage(), move.target()).parent()))
          .distinct()
          .forEach(folder -> boundary.check(folder.path()));
      writer().move(moves, context);
    }
    List<Folder> emptied = emptiedFolders(commit);
    List<StoredFile> sidecars = sidecarsOfRemoved(commit, now, context);
    writer().delete(sidecars, context);
    FileCache.forget(
        Stream.concat(departures.stream().map(Move::file), sidecars.stream()).toList());
    writer().delete(emptied, context);
    delete(LogNames.stagingFolder(commit.number(), commit.writer())::equals, context);
  }

  /** The entries of ours in the root, as it is now. */
  List<Entry> entries(QueryContext context) {
    return root.listIfThere(LogNames::isOurs, context.afresh());
  }

  /** Deletes entries of ours with all that is in them, and returns the files. */
  List<StoredFile> delete(Predicate<String> names, QueryContext context) {
    List<StoredFile> files = new ArrayList<>();
    List<Folder> folders = new ArrayList<>();
    for (Entry entry : entries(context)) {
      if (names.test(entry.name())) {
        List<Entry> inside = List.of(entry);
        if (entry instanceof Folder folder) {
          if (!isRealFolder(folder)) {
            continue;
          }
          folders.add(folder);
          writer().discardUploads(folder, name -> true, context.afresh());
          inside =
              folder.listIfThere(name -> name.matches(".*\\.(staged|retired)"), context.afresh());
        }
        inside.stream()
            .filter(StoredFile.class::isInstance)
            .map(StoredFile.class::cast)
            .forEach(files::add);
      }
    }
    writer().delete(Stream.concat(files.stream(), folders.stream()).toList(), context);
    return files;
  }

  /** Removes what writers left whose numbers are below that of a turn, and returns the files. */
  List<StoredFile> clearBefore(Turn turn, QueryContext context) {
    Predicate<String> isLeftOver =
        name ->
            Stream.of(LogNames.STAGED, LogNames.LEASE)
                .mapToLong(kind -> LogNames.number(name, kind))
                .anyMatch(number -> number > 0 && number < turn.number());
    writer().discardUploads(root, LogNames::isOurs, context.afresh());
    return delete(isLeftOver, context);
  }

  InlayException conflict() {
    return new InlayException(
        ErrorCode.CONFLICT,
        "Another writer changed " + root.path() + " meanwhile, so this one changed nothing");
  }

  StorageWriter writer() {
    return root.storage().writer();
  }

  private @Nullable Turn tryTurn(long number, QueryContext context) {
    Lease lease = Lease.take(root.storage(), leasePath(number), context);
    if (lease == null) {
      return null;
    }
    try {
      // The lease is also free once its commit has been made and carried out.
      // And a listing that showed the last commit may have passed its lease before that was taken.
      if (SmallFiles.find(root.storage(), root.pathOf(LogNames.commit(number)), context) == null
          && (number == 1
              || SmallFiles.find(root.storage(), leasePath(number - 1), context) == null)) {
        return new Turn(number, lease);
      }
      lease.release();
      return null;
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** A link would lead the deleting somewhere else. */
  private boolean isRealFolder(Folder folder) {
    Storage storage = root.storage();
    return storage
        .realPath(folder.path())
        .equals(new Folder(storage, storage.realPath(root.path())).pathOf(folder.name()));
  }

  /** These would outlive their files, and keep their folders from going. */
  private List<StoredFile> sidecarsOfRemoved(Commit commit, Listed now, QueryContext context) {
    List<StoredFile> named = new ArrayList<>();
    for (Commit.Removed removed : commit.removed()) {
      Folder place = new Folder(root.storage(), root.pathOf(removed.path()));
      StoredFile file = now.find(place.parent().pathOf(SidecarNames.of(place.name())));
      if (file != null) {
        named.add(file);
      }
    }
    List<Boolean> ours = Background.map(named, file -> SidecarFiles.isSidecar(file, context));
    return IntStream.range(0, named.size()).filter(ours::get).mapToObj(named::get).toList();
  }

  /** The folders of the removed files and those above them, deepest first. */
  private List<Folder> emptiedFolders(Commit commit) {
    Set<Folder> folders = new TreeSet<>(Comparator.comparing(Folder::path).reversed());
    for (Commit.Removed removed : commit.removed()) {
      Folder folder = new Folder(root.storage(), root.pathOf(removed.path())).parent();
      while (folder.path().length() > root.path().length() && folders.add(folder)) {
        boundary.check(folder.path());
        folder = folder.parent();
      }
    }
    return List.copyOf(folders);
  }

  private String leasePath(long number) {
    return root.pathOf(LogNames.lease(number));
  }
}
