package dev.inlay.connector.delta;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.inlay.connector.delta.kernel.JsonActions;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.managed.ManagedTable.Change;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.StoredFile;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The commits that a log still has, oldest first.
 *
 * @param isTimed whether each has a time of its own. One without follows the commit before it
 */
record History(Log log, List<Change> changes, boolean isTimed) {
  private static final String COMMIT_INFO = "commitInfo";

  /** What a commit says of itself. */
  private record Info(@Nullable Instant time, boolean isOrdered, String operation, String json)
      implements FileCache.Part {
    @Override
    public long retainedBytes() {
      return 2L * json.length();
    }
  }

  static History of(Log log, QueryContext context) {
    List<StoredFile> commits = log.commits();
    List<Info> infos =
        Background.mapIf(
            log.folder().storage().isRemote(),
            commits,
            file -> FileCache.get(file, Info.class, 0, () -> read(file, context)));
    List<Change> changes = new ArrayList<>();
    Instant earliest = Instant.EPOCH;
    for (int i = 0; i < commits.size(); i++) {
      Info info = infos.get(i);
      Instant time = requireNonNullElse(info.time(), earliest);
      // The protocol makes times rise, whatever the writers' clocks showed.
      time = time.isBefore(earliest) && !info.isOrdered() ? earliest : time;
      earliest = time.plusMillis(1);
      changes.add(new Change(Log.lastVersion(commits.get(i)), time, info.operation(), info.json()));
    }
    return new History(log, changes, infos.stream().allMatch(info -> info.time() != null));
  }

  /** The version that was the newest at a moment. */
  long versionAt(Instant time) {
    if (!isTimed || changes.isEmpty()) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "The commits of %s do not all record their time. Ask for a version by its number"
              .formatted(log.table().path()));
    }
    for (int i = changes.size() - 1; i >= 0; i--) {
      long version = changes.get(i).version();
      if (!changes.get(i).time().isAfter(time)) {
        long following = i + 1 < changes.size() ? changes.get(i + 1).version() : log.newest() + 1;
        if (following != version + 1) {
          throw log.corrupt("the commit of version " + (version + 1) + " is missing");
        }
        return version;
      }
    }
    throw new InlayException(
        ErrorCode.INVALID_ARGUMENT,
        "%s has no version as of %s. The oldest in its log is version %s, of %s"
            .formatted(log.table().path(), time, changes.get(0).version(), changes.get(0).time()));
  }

  private static Info read(StoredFile commit, QueryContext context) {
    JsonNode info;
    try (JsonActions actions = new JsonActions(commit, Set.of(COMMIT_INFO), context)) {
      List<ObjectNode> found = actions.next();
      info = found.isEmpty() ? JsonActions.JSON.createObjectNode() : found.get(0).path(COMMIT_INFO);
    }
    Instant ordered = time(info.path("inCommitTimestamp"));
    return new Info(
        ordered == null ? earlier(time(info.path("timestamp")), commit, context) : ordered,
        ordered != null,
        info.path("operation").asText(""),
        info.toString());
  }

  /** The protocol goes by the file's time. But a copy is newer than the commit, and says so. */
  private static @Nullable Instant earlier(
      @Nullable Instant recorded, StoredFile commit, QueryContext context) {
    Instant modified = commit.storage().modified(commit, context);
    return modified == null || (recorded != null && recorded.isBefore(modified))
        ? recorded
        : modified.truncatedTo(ChronoUnit.MILLIS);
  }

  private static @Nullable Instant time(JsonNode millis) {
    return millis.isIntegralNumber() && millis.asLong() > 0
        ? Instant.ofEpochMilli(millis.asLong())
        : null;
  }
}
