package dev.inlay.fuzz;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StorageProvider;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The files of the input under test, which a lake finds at {@link #LOCATION}. */
public enum MemoryStorage implements Storage {
  INSTANCE;

  public static final String LOCATION = "memory://lake";

  private final NavigableMap<String, Version> files = new TreeMap<>();
  private long versions;

  private record Version(StoredFile file, byte[] bytes) {}

  /** Serves the scheme {@code memory}. */
  public static final class Provider implements StorageProvider {
    @Override
    public boolean serves(String scheme) {
      return scheme.equals("memory");
    }

    @Override
    public Storage open(String root, StorageOptions options) {
      return INSTANCE;
    }
  }

  /** Removes every file. */
  public static MemoryStorage emptied() {
    INSTANCE.files.clear();
    return INSTANCE;
  }

  /** The file has a version of its own, so nothing that is cached stands for it. */
  public StoredFile put(String key, byte[] bytes) {
    StoredFile file = new StoredFile(this, root().pathOf(key), bytes.length, "v" + versions++);
    files.put(file.path(), new Version(file, bytes));
    return file;
  }

  public Folder root() {
    return new Folder(this, LOCATION);
  }

  @Override
  public Entry find(String path, QueryContext context) {
    if (files.containsKey(path)) {
      return files.get(path).file();
    }
    return path.equals(LOCATION) || !below(path).isEmpty() ? new Folder(this, path) : null;
  }

  @Override
  public List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext context) {
    int start = folder.pathOf("").length();
    return below(folder.path()).keySet().stream()
        .map(path -> path.substring(start).split("/", 2)[0])
        .distinct()
        .sorted()
        .filter(wanted)
        .map(name -> find(folder.pathOf(name), context))
        .toList();
  }

  @Override
  public RangeReader open(StoredFile file, QueryContext context) {
    byte[] bytes = files.get(file.path()).bytes();
    return new RangeReader() {
      @Override
      public void read(long position, byte[] into, int at, int length) {
        file.checkRange(position, length);
        System.arraycopy(bytes, (int) position, into, at, length);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public String resolve(String written) {
    return RemotePaths.resolve(LOCATION, written);
  }

  @Override
  public int roundTripBytes() {
    return 0;
  }

  private Map<String, Version> below(String folder) {
    return files.subMap(folder + '/', folder + (char) ('/' + 1));
  }
}
