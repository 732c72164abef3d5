package dev.inlay.lake.scan;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.Deletions;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.storage.Background;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A listing whose files come with their descriptions. Those that are not cached are read ahead in
 * parallel, further as the scan goes on, so that one which stops early has wasted little.
 */
final class FileQueue implements AutoCloseable {
  private static final int MAX_AHEAD = 32;

  private final FileListing listing;
  private final boolean skipCorrupt;
  private final QueryContext context;
  private final Deque<Pending> ahead = new ArrayDeque<>();

  private int reach;
  private boolean listed;

  /** A file and what it holds. */
  record Described(DataFile file, FileContents contents, Deletions deletions) {}

  /** Without {@code background} work, the description is cached or is wanted at once. */
  private record Pending(
      boolean cached, Supplier<Described> described, @Nullable Background<Described> background) {}

  /** With {@code remote}, it reads far ahead from the start, since that saves round trips. */
  FileQueue(FileListing listing, boolean remote, boolean skipCorrupt, QueryContext context) {
    this.reach = remote ? Background.REQUESTS_AT_ONCE : 0;
    this.listing = listing;
    this.skipCorrupt = skipCorrupt;
    this.context = context;
  }

  @Nullable Described next() {
    while (!listed && ahead.size() <= reach) {
      DataFile file = listing.next();
      listed = file == null;
      if (file != null) {
        ahead.add(start(file));
      }
    }
    Pending first = ahead.poll();
    if (first == null) {
      return null;
    }
    if (!first.cached() && reach < MAX_AHEAD) {
      reach = Math.min(MAX_AHEAD, 2 * reach + 1);
    }
    return first.described().get();
  }

  private Pending start(DataFile file) {
    FileContents known = file.format().remembered(file.file());
    if (known != null && !file.view().hasDeletions()) {
      return new Pending(true, () -> new Described(file, known, Deletions.NONE), null);
    }
    Supplier<Described> describe =
        () -> {
          FileContents contents = file.describe(skipCorrupt, context);
          return new Described(file, contents, file.view().deletions(file, contents, context));
        };
    if (ahead.isEmpty()) {
      return new Pending(false, describe, null);
    }
    Background<Described> background =
        file.file().storage().isRemote()
            ? Background.request(describe::get)
            : new Background<>(describe::get);
    return new Pending(false, background::await, background);
  }

  @Override
  public void close() {
    for (Pending pending : ahead) {
      if (pending.background() != null) {
        pending.background().abandon();
      }
    }
    ahead.clear();
    listing.close();
  }
}
