package dev.inlay.lake.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.inlay.lake.storage.StoredFile;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The footers, bloom filters, page indexes and dictionaries of recently read files, shared by all
 * of a JVM's connections. It never holds data pages or answers. A file's version is part of the
 * key, so a file that has changed is read afresh.
 */
public final class FileCache {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 8;
  private static final int ENTRY_OVERHEAD = 300;

  private static final Cache<Key, Part> PARTS =
      Caffeine.newBuilder()
          .maximumWeight(MAX_BYTES)
          .weigher(
              (Key key, Part part) ->
                  (int) Math.min(Integer.MAX_VALUE, ENTRY_OVERHEAD + part.retainedBytes()))
          .executor(Runnable::run)
          .build();

  /** Something immutable that was read from a file. */
  public interface Part {
    long retainedBytes();
  }

  private record Key(StoredFile file, Class<?> kind, long position) {}

  private FileCache() {}

  public static <T extends Part> @Nullable T find(StoredFile file, Class<T> kind, long position) {
    return kind.cast(PARTS.getIfPresent(new Key(file, kind, position)));
  }

  /**
   * The part of this kind at a position of the file. Two threads may both load it: that costs less
   * than making one query wait for, and fail with, another.
   */
  public static <T extends Part> T get(
      StoredFile file, Class<T> kind, long position, Supplier<T> load) {
    T part = find(file, kind, position);
    if (part == null) {
      part = load.get();
      PARTS.put(new Key(file, kind, position), part);
    }
    return part;
  }
}
