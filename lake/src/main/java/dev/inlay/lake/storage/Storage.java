package dev.inlay.lake.storage;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A tree of folders and files. Paths are the storage's own absolute names, fit to show to a user.
 * Every call counts its requests and bytes, stops when its context is cancelled, and reports a
 * failure as an exception that names the path.
 */
public interface Storage {
  /** About 20 ms of what one connection to an object store carries. */
  int INTERNET_ROUND_TRIP_BYTES = 1 << 20;

  /** The entry at a path, or null if there is none. */
  @Nullable Entry find(String path, QueryContext context);

  /** The same for a scan, which may be given a file as it was found earlier. */
  default @Nullable Entry findToScan(String path, QueryContext context) {
    return find(path, context);
  }

  /** The file at a path, or null. It takes one request at most, and none after a listing. */
  default @Nullable StoredFile findFile(String path, QueryContext context) {
    return find(path, context) instanceof StoredFile file ? file : null;
  }

  /** Without folders, there is no listing to keep between executions. */
  default boolean hasFolders() {
    return true;
  }

  /**
   * What a folder holds, in order of name. If it is gone, the failure is {@code FILE_CHANGED}.
   * Every name is put to {@code wanted} once, and nothing is spent on an entry that it rejects.
   */
  List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext context);

  /** Which of a few names a folder holds. */
  default Set<String> namesAmong(Folder folder, Set<String> names, QueryContext context) {
    return list(folder, names::contains, context).stream()
        .map(Entry::name)
        .collect(Collectors.toSet());
  }

  /** Says that this execution will list these folders, and probably those below them. */
  default void listAhead(List<Folder> folders, QueryContext context) {}

  /**
   * Opens a file. It fails, then or on a read, if the file is gone or is no longer this version.
   */
  RangeReader open(StoredFile file, QueryContext context);

  /** When a file was last written, or null if the storage does not tell. */
  default @Nullable Instant modified(StoredFile file, QueryContext context) {
    return null;
  }

  /** Waits until any further write to a file is sure to show as a change. */
  default void awaitSettled(StoredFile file) {}

  /**
   * The path that a user means by a path or a URI, which need not exist. Null if it belongs to
   * another storage.
   */
  @Nullable String resolve(String written);

  /** A folder as a user would write it, credentials included, to put before a relative path. */
  default String locationOf(Folder folder) {
    return folder.path();
  }

  /** Where a path leads once links are followed. It need not exist. */
  default String realPath(String path) {
    return path;
  }

  /**
   * How many bytes take about as long to fetch as a round trip does, or zero for a local disk. The
   * sizes of requests, and what is worth asking first, all follow from this.
   */
  int roundTripBytes();

  /** Whether it pays to plan requests, and to make many at once. */
  default boolean isRemote() {
    return roundTripBytes() > 0;
  }

  /**
   * Whether a file exists, as of some moment after this execution listed some folders. Unless the
   * file is {@code expected}, an earlier look since then may stand for such a moment, and so may
   * one request that listed them all and the file's own.
   */
  default boolean existsAfter(
      List<Folder> listed, String path, boolean expected, QueryContext context) {
    return find(path, context.afresh()) != null;
  }

  /** Has the next listing of every folder be a fresh one. */
  default void forgetListings(QueryContext context) {}

  /** The same storage, without listings that are kept between executions. */
  default Storage uncached() {
    return this;
  }

  /** Fails if the storage can only be read. */
  default StorageWriter writer() {
    throw new InlayException(ErrorCode.READ_ONLY, "Inlay cannot write to " + this);
  }
}
