package dev.inlay.lake.layout;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file of a table, with the boxed value of each partition key for all of its rows. */
public record DataFile(
    StoredFile file,
    FileFormat format,
    List<@Nullable Object> keys,
    Sighting sidecar,
    FileView view,
    Portion portion) {
  /** All of a file. */
  public DataFile(
      StoredFile file,
      FileFormat format,
      List<@Nullable Object> keys,
      Sighting sidecar,
      FileView view) {
    this(file, format, keys, sidecar, view, Portion.WHOLE);
  }

  /** A file that is read as it stands. */
  public DataFile(
      StoredFile file, FileFormat format, List<@Nullable Object> keys, Sighting sidecar) {
    this(file, format, keys, sidecar, FileView.PLAIN);
  }

  /** A file that no listing showed. */
  public DataFile(StoredFile file, FileFormat format, List<@Nullable Object> keys) {
    this(file, format, keys, Sighting.UNKNOWN);
  }

  public DataFile withKeys(List<@Nullable Object> others) {
    return new DataFile(file, format, others, sidecar, view, portion);
  }

  /** For a file with row groups. A streamed one is always read whole. */
  public DataFile only(Portion part) {
    return new DataFile(file, format, keys, sidecar, view, part);
  }

  private enum Skipped implements FileContents {
    INSTANCE;

    @Override
    public List<Field> fields() {
      return List.of();
    }

    @Override
    public List<RowGroup> rowGroups() {
      return List.of();
    }
  }

  /**
   * What the file holds: no columns and no rows, if it is corrupt and may be skipped. A file that
   * is gone or has changed is never skipped, because its rows may be in one that was not listed.
   */
  public FileContents describe(boolean skipCorrupt, QueryContext context) {
    return sample(0, skipCorrupt, context);
  }

  /** What the file holds, or nothing if it cannot be read, for work that needs none of its rows. */
  public FileContents describeIfReadable(QueryContext context) {
    try {
      return format.describe(file, context);
    } catch (InlayException e) {
      context.cancellation().check();
      if (e.code() == ErrorCode.FILE_CHANGED) {
        throw e;
      }
      return Skipped.INSTANCE;
    }
  }

  /** As {@link #describe}, with any types guessed from so many bytes. */
  public FileContents sample(int bytes, boolean skipCorrupt, QueryContext context) {
    try {
      return bytes == 0 ? format.describe(file, context) : format.sample(file, bytes, context);
    } catch (InlayException e) {
      skipOrThrow(e, skipCorrupt, context);
      return Skipped.INSTANCE;
    }
  }

  /** Turns the failure to read a footer into a warning, if the file may be skipped. */
  public static void skipOrThrow(
      InlayException failure, boolean skipCorrupt, QueryContext context) {
    if (!skipCorrupt || failure.code() != ErrorCode.CORRUPT_FILE) {
      throw failure;
    }
    context.warnings().add("Skipped a corrupt file: " + failure.getMessage());
  }
}
