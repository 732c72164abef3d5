package dev.inlay.lake.managed;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;

/** Counts what a file of deletes takes in memory, where all of it must be. */
final class DeleteMemory {
  private final StoredFile file;
  private final long allowed;
  private long bytes;

  DeleteMemory(StoredFile file, QueryContext context) {
    this.file = file;
    this.allowed = allowed(context);
  }

  static long allowed(QueryContext context) {
    return context.memory().share() / 2;
  }

  void add(long more) {
    bytes += more;
    if (bytes > allowed) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          "The deletes in %s need more memory than memory_limit allows. Raise it, or compact the table"
              .formatted(file.path()));
    }
  }

  long bytes() {
    return bytes;
  }
}
