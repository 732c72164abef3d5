package dev.inlay.connector.iceberg.storage;

import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.address.Address;

/** Says where the files are that a table's metadata names. */
public interface TablePaths {
  Address resolve(String recorded);

  /**
   * For a table that is read from a folder. Iceberg records whole paths, so those below the
   * recorded {@code location} are taken to lie below the folder, wherever that has been moved or
   * copied.
   */
  static TablePaths of(TableFolder folder, String location) {
    String home = plain(location).replaceFirst("/+$", "") + "/";
    String root = folder.root().path();
    String bucket = RemotePaths.scheme(root) == null ? null : RemotePaths.root(root) + "/";
    return recorded -> {
      String path = plain(recorded);
      if (path.startsWith(home)) {
        return folder.resolve("./" + path.substring(home.length()));
      }
      // The folder's own spelling keeps the file on the folder's storage.
      boolean isBeside = bucket != null && path.startsWith(plain(bucket));
      return folder.resolve(isBeside ? bucket + RemotePaths.key(path) : path);
    };
  }

  /** One spelling for each storage. Iceberg's {@code file:} paths have no escapes to decode. */
  static String plain(String recorded) {
    if (recorded.startsWith("file:")) {
      return recorded.replaceFirst("^file:(//(localhost(?=/))?)?(/(?=[A-Za-z]:/))?", "");
    }
    boolean isHadoops = recorded.startsWith("s3a://") || recorded.startsWith("s3n://");
    return isHadoops ? "s3" + recorded.substring("s3a".length()) : recorded;
  }
}
