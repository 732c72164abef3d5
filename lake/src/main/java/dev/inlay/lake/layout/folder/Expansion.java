package dev.inlay.lake.layout.folder;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.storage.Folder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Counts the files and folders that a pattern leads to in one walk. Any thread may call it. */
final class Expansion {
  private final String pattern;

  /** A walk lists a folder again if a commit comes between, and that must not count twice. */
  private final Map<String, Integer> byFolder = new HashMap<>();

  private long total;

  Expansion(String pattern) {
    this.pattern = pattern;
  }

  /** Notes the matches in a folder, and fails if the pattern now has too many. */
  synchronized void add(Folder folder, int matches) {
    total += matches - Objects.requireNonNullElse(byFolder.put(folder.path(), matches), 0);
    if (total > Limit.GLOB_EXPANSION.most()) {
      throw Limit.GLOB_EXPANSION.exceededBy("The pattern " + pattern);
    }
  }
}
