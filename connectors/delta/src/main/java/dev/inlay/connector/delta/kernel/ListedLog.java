package dev.inlay.connector.delta.kernel;

import io.delta.kernel.engine.FileReadRequest;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayInputStream;
import java.util.List;

/** A file system that only lists, and from a listing that is already made. */
record ListedLog(List<FileStatus> files) implements FileSystemClient {
  @Override
  public CloseableIterator<FileStatus> listFrom(String start) {
    // The kernel writes the version in the digits of the JVM's locale.
    long first = LogEngine.version(start);
    return Utils.toCloseableIterator(
        files.stream().filter(file -> LogEngine.version(file.getPath()) >= first).iterator());
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public CloseableIterator<ByteArrayInputStream> readFiles(
      CloseableIterator<FileReadRequest> requests) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean mkdirs(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean delete(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStatus getFileStatus(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void copyFileAtomically(String source, String target, boolean overwrite) {
    throw new UnsupportedOperationException();
  }
}
