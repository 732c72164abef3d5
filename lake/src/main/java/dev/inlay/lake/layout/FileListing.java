package dev.inlay.lake.layout;

import org.jspecify.annotations.Nullable;

/** A table's files, in order of path. Listing goes on while the first files are read. */
public interface FileListing extends AutoCloseable {
  /** The next file, or null at the end. One thread calls it at a time. */
  @Nullable DataFile next();

  @Override
  void close();
}
