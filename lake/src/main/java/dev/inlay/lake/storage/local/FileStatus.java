package dev.inlay.lake.storage.local;

import static java.util.Objects.requireNonNull;

import dev.inlay.lake.storage.StoredFile;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What one look at a local path shows.
 *
 * @param changed Unix's ctime, which no program can set back. Elsewhere, the modification time
 */
record FileStatus(Kind kind, long size, long modified, long changed, @Nullable Object key) {
  private static final boolean UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private static final int TYPE_BITS = 0xF000;
  private static final int REGULAR_BITS = 0x8000;
  private static final int FOLDER_BITS = 0x4000;
  private static final int LINK_BITS = 0xA000;

  /** What lies at a path. */
  enum Kind {
    FILE,
    FOLDER,
    LINK,
    /** A pipe, a socket or a device. Opening one could block for ever. */
    OTHER
  }

  static FileStatus of(Path path, LinkOption... options) throws IOException {
    return UNIX
        ? of(Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,fileKey", options))
        : of(Files.readAttributes(path, BasicFileAttributes.class, options));
  }

  /** The key tells a replaced file from the old one within one tick of the clock. */
  String version() {
    return modified + "-" + size + "-" + Objects.hashCode(key);
  }

  /** Whether this is still the file that was listed. */
  boolean shows(StoredFile file) {
    return kind == Kind.FILE
        && (changed == file.changed() || file.changed() == StoredFile.UNSTAMPED)
        && version().equals(file.version());
  }

  private static FileStatus of(Map<String, Object> unix) {
    Kind kind =
        switch ((Integer) requireNonNull(unix.get("mode")) & TYPE_BITS) {
          case REGULAR_BITS -> Kind.FILE;
          case FOLDER_BITS -> Kind.FOLDER;
          case LINK_BITS -> Kind.LINK;
          default -> Kind.OTHER;
        };
    return new FileStatus(
        kind,
        (Long) requireNonNull(unix.get("size")),
        nanos((FileTime) requireNonNull(unix.get("lastModifiedTime"))),
        nanos((FileTime) requireNonNull(unix.get("ctime"))),
        unix.get("fileKey"));
  }

  private static FileStatus of(BasicFileAttributes basic) {
    Kind kind = basic.isRegularFile() ? Kind.FILE : Kind.OTHER;
    if (basic.isSymbolicLink()) {
      kind = Kind.LINK;
    } else if (basic.isDirectory()) {
      kind = Kind.FOLDER;
    }
    long modified = nanos(basic.lastModifiedTime());
    return new FileStatus(kind, basic.size(), modified, modified, basic.fileKey());
  }

  private static long nanos(FileTime time) {
    return time.to(TimeUnit.NANOSECONDS);
  }
}
