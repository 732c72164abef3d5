package dev.inlay.lake.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The footers, bloom filters, page indexes and dictionaries of recently read files, shared by all
 * of a JVM's connections. It never holds data pages or answers. A file's version is part of the
 * key, so a file that has changed is read afresh.
 */
public final class FileCache {
  private static final long MAX_BYTES_EACH = Runtime.getRuntime().maxMemory() / 10;
  private static final int ENTRY_OVERHEAD = 300;
  private static final Cache<Key, Part> DESCRIPTIONS = newCache();
  private static final Cache<Key, Part> VALUES = newCache();

  /** Something immutable that was read from a file. */
  public interface Part {
    long retainedBytes();
  }

  /** A part that holds values. These can be large, so they make room only for each other. */
  public interface Values extends Part {}

  /** Its methods are written out, since a record's own are slow until they are compiled. */
  private record Key(StoredFile file, Class<?> kind, long position) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && position == key.position
          && kind == key.kind
          && file.equals(key.file);
    }

    @Override
    public int hashCode() {
      return (file.hashCode() * 31 + kind.hashCode()) * 31 + Long.hashCode(position);
    }
  }

  private FileCache() {}

  public static <T extends Part> @Nullable T find(StoredFile file, Class<T> kind, long position) {
    return kind.cast(cacheOf(kind).getIfPresent(new Key(file, kind, position)));
  }

  /** Keeps a part, in place of any of its class at that position of the file. */
  public static void put(StoredFile file, long position, Part part) {
    cacheOf(part.getClass()).put(new Key(file, part.getClass(), position), part);
  }

  /**
   * The part of this class at a position of the file. Two threads may both load it: that costs less
   * than making one query wait for, and fail with, another.
   */
  public static <T extends Part> T get(
      StoredFile file, Class<T> kind, long position, Supplier<T> load) {
    T part = find(file, kind, position);
    if (part == null) {
      file.storage().awaitSettled(file);
      part = load.get();
      put(file, position, part);
    }
    return part;
  }

  /** Drops the parts of files that have left their table, which would stay until room is needed. */
  public static void forget(List<StoredFile> files) {
    Set<String> paths = files.stream().map(StoredFile::path).collect(Collectors.toSet());
    if (!paths.isEmpty()) {
      DESCRIPTIONS.asMap().keySet().removeIf(key -> paths.contains(key.file().path()));
      VALUES.asMap().keySet().removeIf(key -> paths.contains(key.file().path()));
    }
  }

  private static Cache<Key, Part> cacheOf(Class<?> kind) {
    return Values.class.isAssignableFrom(kind) ? VALUES : DESCRIPTIONS;
  }

  private static Cache<Key, Part> newCache() {
    return Caffeine.newBuilder()
        .maximumWeight(MAX_BYTES_EACH)
        .weigher(
            (Key key, Part part) ->
                (int) Math.min(Integer.MAX_VALUE, ENTRY_OVERHEAD + part.retainedBytes()))
        .executor(Runnable::run)
        .build();
  }
}
