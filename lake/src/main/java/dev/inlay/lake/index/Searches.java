package dev.inlay.lake.index;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.StoredFile;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Requests that each execution makes at most once for a path, however many threads want them. Each
 * gives the sidecars that it found, by their paths.
 */
final class Searches {
  private record Begun(Map<String, Background<Map<String, StoredFile>>> byPath) {}

  Background<Map<String, StoredFile>> start(
      String path, Callable<Map<String, StoredFile>> search, QueryContext context) {
    return begun(context).byPath().computeIfAbsent(path, absent -> Background.request(search));
  }

  /** Waits for all that have been started. */
  void finish(QueryContext context) {
    begun(context).byPath().values().forEach(Background::finish);
  }

  private Begun begun(QueryContext context) {
    return context.memo().about(this, Begun.class, () -> new Begun(new ConcurrentHashMap<>()));
  }
}
