package dev.inlay.lake.storage;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;

/**
 * One version of a file. Equal values have the same bytes, so this is the key of every cache.
 *
 * @param version an opaque tag that changes with the bytes, and that sidecars and commits record
 * @param changed when a local file last changed in any way, in nanoseconds since 1970, or {@link
 *     #UNSTAMPED}. It shows a rewrite whose version was set back. A rename changes it too, so it is
 *     never recorded
 */
public record StoredFile(Storage storage, String path, long size, String version, long changed)
    implements Entry {
  public static final long UNSTAMPED = 0;

  public StoredFile(Storage storage, String path, long size, String version) {
    this(storage, path, size, version, UNSTAMPED);
  }

  /** A reader that follows the file, should a commit move it. */
  public RangeReader open(QueryContext context) {
    return Moves.of(context).open(this, context);
  }

  /** Fails for a range that the file does not have, which only damage could have asked for. */
  public void checkRange(long position, int length) {
    if (position < 0 || length < 0 || position > size - length) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          path + " is cut short or corrupt: it has no " + length + " bytes at " + position);
    }
  }

  // A record's own methods are slow until they are compiled, and every cache lookup calls these.
  @Override
  public boolean equals(Object other) {
    return other instanceof StoredFile file
        && size == file.size
        && changed == file.changed
        && path.equals(file.path)
        && version.equals(file.version)
        && storage.equals(file.storage);
  }

  @Override
  public int hashCode() {
    return path.hashCode() * 31 + version.hashCode();
  }
}
