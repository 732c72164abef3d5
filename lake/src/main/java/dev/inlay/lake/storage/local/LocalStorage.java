package dev.inlay.lake.storage.local;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter;
import dev.inlay.lake.storage.StoredFile;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The local disk. Links are followed, except those that lead nowhere or round in a circle. */
public final class LocalStorage implements Storage {
  public static final LocalStorage INSTANCE = new LocalStorage();

  private LocalStorage() {}

  /** Whether a path, as a user wrote it, needs no folder to start from. */
  public static boolean isAbsolute(String written) {
    return LocalPaths.isAbsolute(written);
  }

  @Override
  public @Nullable Entry find(String path, QueryContext context) {
    context.cancellation().check();
    context.counters().add(Counter.REQUESTS, 1);
    try {
      return entry(path, FileStatus.of(LocalPaths.path(path)));
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  @Override
  public List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext context) {
    context.cancellation().check();
    context.counters().add(Counter.REQUESTS, 1);
    context.counters().add(Counter.FOLDERS_LISTED, 1);
    return new LocalListing(folder, wanted).entries();
  }

  /** This counts as part of the listing, as a look at each of its entries does. */
  @Override
  public boolean existsAfter(
      List<Folder> listed, String path, boolean expected, QueryContext context) {
    return Files.exists(LocalPaths.path(path));
  }

  @Override
  public StorageWriter writer() {
    return LocalWriter.INSTANCE;
  }

  @Override
  public RangeReader open(StoredFile file, QueryContext context) {
    context.cancellation().check();
    return new LocalReader(file, context.counters());
  }

  @Override
  public Instant modified(StoredFile file, QueryContext context) {
    context.counters().add(Counter.REQUESTS, 1);
    try {
      return Files.getLastModifiedTime(LocalPaths.path(file.path())).toInstant();
    } catch (IOException e) {
      throw failure(file.path(), e);
    }
  }

  @Override
  public void awaitSettled(StoredFile file) {
    FileClock.SYSTEM.awaitEndOf(file.changed());
  }

  @Override
  public @Nullable String resolve(String written) {
    return RemotePaths.scheme(written) == null ? LocalPaths.absolute(written) : null;
  }

  @Override
  public int roundTripBytes() {
    return 0;
  }

  @Override
  public String realPath(String path) {
    return LocalPaths.text(LocalPaths.real(LocalPaths.path(path)));
  }

  @Override
  public String toString() {
    return "local disk";
  }

  static InlayException failure(String path, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new InlayException(ErrorCode.FILE_CHANGED, path + " no longer exists", cause);
    }
    if (cause instanceof AccessDeniedException) {
      return new InlayException(ErrorCode.ACCESS_DENIED, "No permission to read " + path, cause);
    }
    if (cause instanceof ClosedByInterruptException) {
      return new InlayException(ErrorCode.CANCELLED, "Interrupted while reading " + path, cause);
    }
    String reason =
        cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
    return new InlayException(
        ErrorCode.IO, "Cannot read " + path + (reason == null ? "" : ": " + reason), cause);
  }

  /** Null for what is neither a file nor a folder. */
  @Nullable Entry entry(String path, FileStatus status) {
    return switch (status.kind()) {
      case FOLDER -> new Folder(this, path);
      case FILE -> new StoredFile(this, path, status.size(), status.version(), status.changed());
      case LINK, OTHER -> null;
    };
  }
}
