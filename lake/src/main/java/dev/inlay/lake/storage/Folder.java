package dev.inlay.lake.storage;

import dev.inlay.engine.runtime.Counters;
import java.util.List;
import java.util.function.Predicate;

/** A folder, whose path uses forward slashes and ends in one only if it is a root. */
public record Folder(Storage storage, String path) implements Entry {
  /** The path of something directly inside. */
  public String pathOf(String name) {
    return path.endsWith("/") ? path + name : path + "/" + name;
  }

  public List<Entry> list(Predicate<String> wanted, Counters counters) {
    return storage.list(this, wanted, counters);
  }
}
