package dev.inlay.connector.delta;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One listing of a table's log.
 *
 * @param files its commits, compacted logs and whole checkpoints, by name and so by version. No
 *     version has two checkpoints
 */
record Log(Folder folder, List<StoredFile> files) {
  private static final Pattern NAME =
      Pattern.compile(
          "0[0-8]\\d{18}\\.(json|0[0-8]\\d{18}\\.compacted\\.json"
              + "|checkpoint(\\.parquet|\\.0\\d{9}\\.0\\d{9}\\.parquet|\\.[\\w-]+\\.(json|parquet)))");
  private static final Pattern PART =
      Pattern.compile("(.*\\.checkpoint)\\.\\d{10}\\.(\\d{10})\\.parquet");
  private static final int DIGITS = 20;
  private static final int COMMIT_NAME_LENGTH = DIGITS + ".json".length();

  static Log list(Folder table, QueryContext context) {
    Folder folder = new Folder(table.storage(), table.pathOf("_delta_log"));
    List<StoredFile> files = new ArrayList<>();
    for (Entry entry : folder.listIfThere(NAME.asMatchPredicate(), context)) {
      // A checkpoint or a compacted log that is empty is still being written.
      if (entry instanceof StoredFile file
          && (isCommit(file)
              || (file.size() > 0
                  && (isCheckpoint(file) || version(file, 0) < lastVersion(file))))) {
        files.add(file);
      }
    }
    keepOneWholeCheckpointEach(files);
    return new Log(folder, files);
  }

  /** The table's own folder. */
  Folder table() {
    return folder.parent();
  }

  List<StoredFile> commits() {
    return files.stream().filter(Log::isCommit).toList();
  }

  long newest() {
    return files.stream()
        .mapToLong(Log::lastVersion)
        .max()
        .orElseThrow(() -> corrupt("it has no commit"));
  }

  /** Fails for a version that was never there, or is cleaned up. */
  long require(long version) {
    long newest = newest();
    long oldest =
        files.stream()
            .filter(file -> isCheckpoint(file) || lastVersion(file) == 0)
            .mapToLong(Log::lastVersion)
            .findFirst()
            .orElseThrow(() -> corrupt("it has neither its first commit nor a checkpoint"));
    if (version < oldest || version > newest) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "%s has no version %s. Its log can give versions %s to %s"
              .formatted(table().path(), version, oldest, newest));
    }
    return version;
  }

  /** The newest checkpoint up to a version, and what follows it. Fails if a commit is missing. */
  List<StoredFile> filesFor(long version) {
    List<StoredFile> needed = new ArrayList<>();
    long checkpoint =
        files.stream()
            .filter(Log::isCheckpoint)
            .mapToLong(Log::lastVersion)
            .filter(found -> found <= version)
            .max()
            .orElse(-1);
    long next = checkpoint + 1;
    for (StoredFile file : files) {
      long first = version(file, 0);
      if (isCheckpoint(file)
          ? first == checkpoint
          : first > checkpoint && lastVersion(file) <= version) {
        needed.add(file);
        next += isCommit(file) && first == next ? 1 : 0;
      }
    }
    if (next <= version) {
      throw corrupt("the commit of version " + next + " is missing");
    }
    return needed;
  }

  InlayException corrupt(String problem) {
    return new InlayException(
        ErrorCode.CORRUPT_FILE, "The Delta log " + folder.path() + " is damaged: " + problem);
  }

  /** A compacted log has two versions in its name. */
  static long lastVersion(StoredFile file) {
    return version(file, isCommit(file) || isCheckpoint(file) ? 0 : DIGITS + 1);
  }

  private static void keepOneWholeCheckpointEach(List<StoredFile> files) {
    Map<String, List<StoredFile>> partsSoFar = new HashMap<>();
    Map<Long, Set<StoredFile>> chosen = new HashMap<>();
    for (StoredFile file : files.stream().filter(Log::isCheckpoint).toList()) {
      Matcher part = PART.matcher(file.name());
      boolean inParts = part.matches();
      List<StoredFile> parts =
          partsSoFar.computeIfAbsent(
              inParts ? part.group(1) + part.group(2) : file.name(), key -> new ArrayList<>());
      parts.add(file);
      if (parts.size() == (inParts ? Long.parseLong(part.group(2)) : 1)) {
        chosen.put(lastVersion(file), Set.copyOf(parts));
      }
    }
    files.removeIf(
        file ->
            isCheckpoint(file) && !chosen.getOrDefault(lastVersion(file), Set.of()).contains(file));
  }

  private static boolean isCommit(StoredFile file) {
    return file.name().length() == COMMIT_NAME_LENGTH;
  }

  private static boolean isCheckpoint(StoredFile file) {
    return file.name().contains(".checkpoint.");
  }

  private static long version(StoredFile file, int at) {
    return Long.parseLong(file.name(), at, at + DIGITS, 10);
  }
}
