package dev.inlay.lake.storage;

import dev.inlay.engine.runtime.Counters;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A tree of folders and files. Paths are the storage's own absolute names, fit to show to a user.
 * Every call counts its requests and bytes, and reports a failure as an exception that names the
 * path.
 */
public interface Storage {
  /** The entry at a path, or null if there is none. */
  @Nullable Entry find(String path, Counters counters);

  /**
   * What a folder holds, in order of name. Every name is put to {@code wanted} once, and nothing is
   * spent on an entry that it rejects.
   */
  List<Entry> list(Folder folder, Predicate<String> wanted, Counters counters);

  /**
   * Opens a file. It fails, then or on a read, if the file is gone or is no longer this version.
   */
  RangeReader open(StoredFile file, Counters counters);

  /**
   * The path that a user means by a relative or absolute path or a URI, which need not exist. Null
   * if it belongs to another kind of storage.
   */
  @Nullable String resolve(Folder base, String written);

  /** Where a path leads once links are followed. It need not exist. */
  String realPath(String path);

  /** Has the next listing of every folder be a fresh one. */
  default void forgetListings() {}
}
