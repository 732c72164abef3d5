package dev.inlay.lake.layout;

import org.jspecify.annotations.Nullable;

/** A table's files, in order of path. Folders are listed as their files are asked for. */
public interface FileListing extends AutoCloseable {
  /** The next file, or null at the end. One thread calls it at a time. */
  @Nullable DataFile next();

  @Override
  void close();
}
