package dev.inlay.lake.commit;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Moves;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Lists folders as of one version of each table, for one execution, while writers commit to them. A
 * table that nobody has written to costs only a look for a first commit. Any thread may call it.
 */
public final class Snapshot {
  private static final int MAX_TABLES = 10_000;

  /** For each root, the last commit that was seen to be carried out, by any execution. */
  private static final Map<String, Settled> SETTLED = new ConcurrentHashMap<>();

  private final Map<String, Version> versions = new ConcurrentHashMap<>();
  private final Set<Folder> roots = ConcurrentHashMap.newKeySet();

  private record Settled(long number, long seenAt) {}

  /**
   * The version of a table that was listed, for another process that reads the files.
   *
   * @param pending whether its commit was still being carried out
   */
  public record Mark(Folder root, long number, boolean pending) {
    /** Has an execution follow the version's files, should a commit move them. */
    public void follow(QueryContext context) {
      Commit commit = pending ? Commit.read(root, number, context) : null;
      Moves.of(context).add(new Version(root, number, commit, true));
    }
  }

  private Snapshot() {}

  public static Snapshot of(QueryContext context) {
    return context.memo().about(Snapshot.class, Snapshot.class, Snapshot::new);
  }

  /** The folders in which bookkeeping has been seen. */
  public Set<Folder> roots() {
    return Set.copyOf(roots);
  }

  /** One for each table that has been listed. */
  public List<Mark> marks() {
    return versions.values().stream().map(Version::mark).toList();
  }

  /** How many later commits are known. It grows if {@link #catchUp} finds more. */
  public long commitsSince() {
    return versions.values().stream().mapToLong(Version::commitsSince).sum();
  }

  /** Looks for later commits. If there are new ones, what was listed must be asked for again. */
  public void catchUp(QueryContext context) {
    versions.values().forEach(version -> version.catchUp(context));
  }

  /**
   * As {@link Folder#list}, except that a name may be put to {@code wanted} twice. On remote
   * storage the result stands only once {@link #catchUp} has found nothing, which then takes one
   * request for many folders.
   */
  public List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext context) {
    boolean isFirst = versionsAbove(folder).isEmpty();
    Folder root = isFirst ? LogNames.rootOf(folder) : folder;
    if (!root.equals(folder)) {
      listForCommits(root, context);
    }
    LogNames names = new LogNames();
    List<Entry> entries = List.of();
    InlayException missing = null;
    try {
      entries = folder.list(name -> names.notice(name) && wanted.test(name), context);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.FILE_CHANGED) {
        throw e;
      }
      missing = e;
    }
    if (!versions.containsKey(folder.path())
        && ((isFirst && root.equals(folder)) || !names.isEmpty())
        && start(folder, names, context)) {
      Folder.listAhead(List.of(folder), context);
      entries = folder.list(wanted, context);
    }
    for (Version version : versionsAbove(folder)) {
      version.listed(folder);
      if (!folder.storage().isRemote()) {
        version.catchUp(context);
      }
      if (version.changes(folder)) {
        entries = version.correct(folder, entries, wanted, context);
        missing = null;
      }
    }
    if (missing != null) {
      throw missing;
    }
    return entries;
  }

  /** A walk that starts in a partition must know its table's commits. */
  private void listForCommits(Folder root, QueryContext context) {
    try {
      list(root, name -> false, context);
    } catch (InlayException e) {
      // A user may have rights to the partition alone.
      if (e.code() != ErrorCode.ACCESS_DENIED) {
        throw e;
      }
    }
  }

  /** Settles on the version that a listing shows, and says whether it must be made again. */
  private boolean start(Folder root, LogNames names, QueryContext context) {
    long latest = names.latest();
    boolean pending = names.hasLease(latest);
    // A listing without the lease may still have begun before the last files were moved.
    String key = System.identityHashCode(root.storage()) + " " + root.path();
    Settled known = SETTLED.get(key);
    boolean stale =
        latest > 0
            && (known == null
                || known.number() != (pending ? latest - 1 : latest)
                || known.seenAt() - context.memo().since() > 0);
    if (stale) {
      pending |=
          root.storage()
              .existsAfter(List.of(root), root.pathOf(LogNames.lease(latest)), false, context);
      root.storage().forgetListings(context);
      if (SETTLED.size() >= MAX_TABLES) {
        SETTLED.clear();
      }
      SETTLED.put(key, new Settled(pending ? latest - 1 : latest, System.nanoTime()));
    }
    Version version =
        new Version(
            root, latest, pending ? Commit.read(root, latest, context) : null, names.hasLeases());
    if (versions.putIfAbsent(root.path(), version) == null) {
      Moves.of(context).add(version);
    }
    if (!names.isEmpty()) {
      roots.add(root);
    }
    return stale;
  }

  private List<Version> versionsAbove(Folder folder) {
    List<Version> found = new ArrayList<>(1);
    String path = folder.path();
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      Version version = versions.get(path.substring(0, end));
      if (version != null) {
        found.add(version);
      }
    }
    return found;
  }
}
