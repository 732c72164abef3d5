package dev.inlay.lake.managed;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.time.Duration;

/**
 * Finds the version of each file that a table's records name. A table format never writes a name
 * twice, so a remote file is asked for once in a while, and not by every query.
 */
public final class ListedFiles {
  private static final Cache<Address, StoredFile> REMOTE =
      Caffeine.newBuilder()
          .maximumSize(50_000)
          .expireAfterWrite(Duration.ofMinutes(5))
          .executor(Runnable::run)
          .build();

  private ListedFiles() {}

  /** For when a file may have been replaced after all, as when a table is made again. */
  public static void forget() {
    REMOTE.invalidateAll();
  }

  /** A file whose size its table has recorded. */
  static StoredFile require(Address address, long size, QueryContext context) {
    StoredFile known = REMOTE.getIfPresent(address);
    if (known != null && known.size() != size) {
      REMOTE.invalidate(address);
    }
    StoredFile file = require(address, context);
    if (file.size() != size) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "%s has %s bytes, but its table has recorded %s"
              .formatted(file.path(), file.size(), size));
    }
    return file;
  }

  public static StoredFile require(Address address, QueryContext context) {
    boolean remote = address.storage().isRemote();
    StoredFile file = remote ? REMOTE.getIfPresent(address) : null;
    if (file == null) {
      file = address.storage().findFile(address.path(), context);
      if (file == null) {
        throw new InlayException(
            ErrorCode.IO,
            address.path()
                + " belongs to this version of its table, but is not there. Has it been vacuumed?");
      }
      if (remote) {
        REMOTE.put(address, file);
      }
    }
    return file;
  }
}
