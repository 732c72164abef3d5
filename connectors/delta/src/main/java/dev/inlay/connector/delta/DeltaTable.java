package dev.inlay.connector.delta;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import java.util.function.Function;

/** A folder with a {@code _delta_log}. */
record DeltaTable(TableFolder folder) implements ManagedTable {
  private static final int MAX_LISTINGS = 3;

  @Override
  public TableSnapshot snapshot(TableVersion version, QueryContext context) {
    return withLog(
        log -> {
          long number = number(version, log, context);
          return new DeltaSnapshot(folder, number, state(log, number, context));
        },
        context);
  }

  @Override
  public List<Change> history(QueryContext context) {
    return withLog(log -> History.of(log, context).changes(), context);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof DeltaTable table && folder.root().equals(table.folder.root());
  }

  @Override
  public int hashCode() {
    return folder.root().hashCode();
  }

  /**
   * A listing that a writer overlaps may skip a new commit, or name one that is then cleaned up.
   */
  private <T> T withLog(Function<Log, T> reading, QueryContext context) {
    Log log = Log.list(folder.root(), context);
    for (int listings = 1; ; listings++) {
      try {
        return reading.apply(log);
      } catch (InlayException e) {
        boolean mayPass = e.code() == ErrorCode.CORRUPT_FILE || e.code() == ErrorCode.FILE_CHANGED;
        if (!mayPass || listings == MAX_LISTINGS) {
          throw e;
        }
        Log earlier = log;
        folder.root().storage().forgetListings(context);
        log = Log.list(folder.root(), context);
        if (log.equals(earlier)) {
          throw e;
        }
      }
    }
  }

  private static long number(TableVersion version, Log log, QueryContext context) {
    if (version instanceof TableVersion.Numbered numbered) {
      return log.require(numbered.number());
    }
    return version instanceof TableVersion.AsOf asOf
        ? log.require(History.of(log, context).versionAt(asOf.time()))
        : log.newest();
  }

  private static TableState state(Log log, long version, QueryContext context) {
    List<StoredFile> files = log.filesFor(version);
    StoredFile key = files.get(files.size() - 1);
    TableState state = FileCache.find(key, TableState.class, version);
    if (state == null || !state.sources().equals(files)) {
      key.storage().awaitSettled(key);
      state = new Replay(log, version, files, context).run();
      FileCache.put(key, version, state);
    }
    return state;
  }
}
