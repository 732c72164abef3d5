package dev.inlay.lake.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.inlay.lake.storage.StoredFile;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What requests have shown of the sidecars of one table, whose folders no query lists. An answer
 * that has gone out of date costs only time, since a sidecar is checked against its file.
 */
final class KnownSidecars {
  /** One bound for all tables. The time lets a connection see what others have indexed. */
  private static final Cache<Key, Map<String, StoredFile>> ANSWERS =
      Caffeine.newBuilder()
          .maximumSize(100_000)
          .expireAfterWrite(Duration.ofMinutes(5))
          .executor(Runnable::run)
          .build();

  private volatile Object generation = new Object();

  private record Key(Object generation, String dataPath) {}

  /** The file's sidecar by its path, none if it has none, or null if that is not known. */
  @Nullable Map<String, StoredFile> of(StoredFile data) {
    return ANSWERS.getIfPresent(new Key(generation, data.path()));
  }

  void note(StoredFile data, Map<String, StoredFile> answer) {
    ANSWERS.put(new Key(generation, data.path()), answer);
  }

  void forget() {
    generation = new Object();
  }
}
