package dev.inlay.lake.layout;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table's files, in order of path. Folders are listed as their files are asked for. */
public interface FileListing extends AutoCloseable {
  /** The next file, or null at the end. One thread calls it at a time. */
  @Nullable DataFile next();

  @Override
  void close();

  /** The same files, each changed so. Closing either listing closes both. */
  default FileListing map(UnaryOperator<DataFile> change) {
    FileListing files = this;
    return new FileListing() {
      @Override
      public @Nullable DataFile next() {
        DataFile file = files.next();
        return file == null ? null : change.apply(file);
      }

      @Override
      public void close() {
        files.close();
      }
    };
  }
}
