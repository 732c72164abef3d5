package dev.inlay.lake.commit;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.storage.address.Address;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One change to the files in and below a folder. Nothing shows until {@link #commit}, and closing
 * without that leaves the folder as it was. Any thread may add files.
 */
public final class TableWrite implements AutoCloseable {
  private final Storage listings;
  private final Log log;
  private final Log.Turn turn;
  private final QueryContext context;
  private final List<Folder> newFolders;
  private final List<Commit.Added> added = Collections.synchronizedList(new ArrayList<>());
  private final List<StoredFile> removed = Collections.synchronizedList(new ArrayList<>());
  private final AtomicInteger filesStarted = new AtomicInteger();
  private boolean mayBePublished;

  private TableWrite(Storage listings, Log log, List<Folder> newFolders, QueryContext context) {
    this.listings = listings;
    this.log = log;
    this.newFolders = newFolders;
    this.context = context;
    this.turn = log.takeTurn(context);
  }

  /**
   * Keeps other writers out of a folder, which need not exist. The execution forgets what it has
   * listed, so whatever it lists from now on is the version that the commit will change.
   */
  public static TableWrite begin(Folder folder, Boundary boundary, QueryContext context) {
    boundary.check(folder.path());
    Log log = new Log(rootOf(folder, boundary), boundary);
    List<Folder> newFolders = missingFolders(log.root(), context);
    TableWrite write =
        takingLease(
            newFolders, context, () -> new TableWrite(folder.storage(), log, newFolders, context));
    try {
      log.clearBefore(write.turn, context);
    } catch (RuntimeException e) {
      write.close();
      throw e;
    }
    folder.storage().forgetListings(context);
    context.memo().clear();
    return write;
  }

  /**
   * The folder of the table that this one is or is a partition of, as far as the boundary allows.
   */
  public static Folder rootOf(Folder folder, Boundary boundary) {
    Folder root = LogNames.rootOf(folder);
    return boundary.allows(root.path()) ? root : folder;
  }

  /** The path of the whole table, of which the folder may be a partition. */
  public String root() {
    return log.root().path();
  }

  /**
   * Starts a file in a folder at or below the one being written. The files of a folder sort by name
   * in the order in which they were started, after those of earlier commits.
   */
  public Upload add(Folder folder, String extension) {
    log.boundary().check(folder.path());
    String name =
        String.format(
            Locale.ROOT,
            "part-%06d-%06d-%s.%s",
            turn.number(),
            filesStarted.getAndIncrement(),
            writer(),
            extension);
    String path = relative(folder.pathOf(name));
    Upload staged =
        log.writer()
            .upload(
                log.root().pathOf(LogNames.staged(turn.number(), writer(), path)),
                IfExists.REPLACE,
                context);
    return new Upload() {
      private long size;

      @Override
      public void write(byte[] bytes, int at, int length) {
        staged.write(bytes, at, length);
        size += length;
      }

      @Override
      public boolean finish() {
        return staged.finish() && added.add(new Commit.Added(path, size));
      }

      @Override
      public void close() {
        staged.close();
      }
    };
  }

  /** Where the finished files will be once they are committed. */
  public List<Address> addedFiles() {
    return List.copyOf(added).stream()
        .map(file -> new Address(log.root().storage(), log.root().pathOf(file.path())))
        .toList();
  }

  /** Has the commit retire a file, which must then still be this version. */
  public void remove(StoredFile file) {
    log.boundary().check(file.path());
    removed.add(file);
  }

  /**
   * Makes the change, if there is any. Once it is made nothing fails: if the files cannot all be
   * moved, Inlay reads the new version all the same, and a warning says so.
   */
  public void commit() {
    if (added.isEmpty() && removed.isEmpty()) {
      return;
    }
    Commit commit = draft();
    context.cancellation().check();
    Background.runUninterrupted(() -> make(commit, context.unstoppable()));
  }

  private void make(Commit commit, QueryContext toTheEnd) {
    publish(commit, toTheEnd);
    try {
      log.carryOut(commit, toTheEnd);
      turn.lease().release();
    } catch (InlayException e) {
      context
          .warnings()
          .add(
              "The change to "
                  + log.root().path()
                  + " is committed, but other engines will not see it rightly until the next write or VACUUM: "
                  + e.getMessage());
    } finally {
      listings.forgetListings(context);
    }
  }

  @Override
  public void close() {
    Background.runUninterrupted(this::clearUp);
  }

  private void clearUp() {
    try (Lease lease = turn.lease()) {
      if (!mayBePublished) {
        QueryContext toTheEnd = context.unstoppable();
        Folder staging =
            new Folder(
                log.root().storage(),
                log.root().pathOf(LogNames.stagingFolder(turn.number(), writer())));
        log.writer().discardUploads(staging, name -> true, toTheEnd.afresh());
        log.delete(staging.name()::equals, toTheEnd);
        // If the number has been taken, the lease says that its commit is not carried out yet.
        if (Commit.read(log.root(), turn.number(), toTheEnd) == null) {
          lease.release();
          log.writer().delete(newFolders, toTheEnd);
        }
      }
    } catch (InlayException e) {
      return; // The lease stays, so the next writer clears up.
    }
  }

  private Commit draft() {
    Listed now = new Listed(log.root().storage(), context.afresh());
    for (StoredFile file : removed) {
      if (!file.equals(now.find(file.path()))) {
        throw new InlayException(
            ErrorCode.CONFLICT,
            "Another program replaced or removed "
                + file.path()
                + " meanwhile, so nothing was changed");
      }
    }
    Function<StoredFile, Commit.Removed> describe =
        file ->
            new Commit.Removed(
                relative(file.path()),
                file.size(),
                file.version(),
                SmallFiles.checksum(file, context));
    Commit commit =
        new Commit(
            turn.number(),
            Instant.now(),
            writer(),
            added.stream().sorted(Comparator.comparing(Commit.Added::path)).toList(),
            Background.map(List.copyOf(removed), describe));
    for (Commit.Added file : commit.added()) {
      StoredFile staged = now.find(log.root().pathOf(commit.staged(file)));
      if (staged == null || staged.size() != file.size()) {
        throw log.conflict();
      }
    }
    return commit;
  }

  private void publish(Commit commit, QueryContext toTheEnd) {
    mayBePublished = true;
    try {
      mayBePublished = log.publish(commit, toTheEnd);
    } catch (InlayException failure) {
      // The request may have got through, or still be on its way, so the staged files must stay.
      if (!isSurelyPublished(commit, toTheEnd)) {
        throw new InlayException(
            failure.code(),
            failure.getMessage()
                + "\nThe table is whole, but check whether it has the change before repeating that",
            failure);
      }
    }
    if (!mayBePublished) {
      throw log.conflict();
    }
  }

  private boolean isSurelyPublished(Commit commit, QueryContext toTheEnd) {
    try {
      return log.isPublished(commit, toTheEnd);
    } catch (InlayException e) {
      return false;
    }
  }

  private String writer() {
    return turn.lease().writer();
  }

  private String relative(String path) {
    String root = log.root().pathOf("");
    if (!path.startsWith(root)) {
      throw new IllegalArgumentException(path + " is not in " + root);
    }
    return path.substring(root.length());
  }

  /** Starts a write. If that fails, as on a full disk, the folders that it made go again. */
  static <T> T takingLease(List<Folder> newFolders, QueryContext context, Supplier<T> start) {
    try {
      return Background.uninterrupted(start);
    } catch (InlayException e) {
      if (!newFolders.isEmpty() && e.code() != ErrorCode.CONFLICT) {
        try {
          newFolders.get(0).storage().writer().delete(newFolders, context.unstoppable());
        } catch (InlayException alsoFailed) {
          e.addSuppressed(alsoFailed);
        }
      }
      throw e;
    }
  }

  /** The folder and those above it that a write would make, deepest first. */
  static List<Folder> missingFolders(Folder folder, QueryContext context) {
    List<Folder> missing = new ArrayList<>();
    for (Folder next = folder;
        !next.storage().isRemote() && next.storage().find(next.path(), context) == null;
        next = next.parent()) {
      missing.add(next);
    }
    return missing;
  }
}
