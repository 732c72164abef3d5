package dev.inlay.lake.testkit;

import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.index.IndexOptions;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.build.Indexer;
import dev.inlay.lake.index.build.Indexing;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.storage.StorageOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A table on disk or in a bucket, whose files a test can index, read and overwrite by key. */
public final class IndexedTable {
  private final Path folder;
  private final FakeBucket bucket;
  private final String name;
  private final TableSource source;
  private int changes;

  /** How many files had each outcome of a lookup. */
  public record Use(long hits, long misses, long stale, long skipped) {
    public static Use of(Counters counters) {
      return new Use(
          counters.get(Counter.INDEX_HITS),
          counters.get(Counter.INDEX_MISSES),
          counters.get(Counter.INDEX_STALE),
          counters.get(Counter.INDEX_SKIPPED));
    }
  }

  private IndexedTable(Path folder, FakeBucket bucket, String name, double maxSelectivity) {
    this.folder = folder;
    this.bucket = bucket;
    this.name = name;
    LakeOptions options = LakeOptions.DEFAULTS.withIndex(new IndexOptions(null, maxSelectivity));
    this.source =
        (TableSource)
            Lake.open(bucket == null ? folder.toString() : bucket.location(), options)
                .table(List.of(name), QueryContext.unlimited(1))
                .source();
  }

  public static IndexedTable local(Path folder, String name, double maxSelectivity) {
    return new IndexedTable(folder, null, name, maxSelectivity);
  }

  /** Copies the folder into the bucket. */
  public static IndexedTable remote(
      Path folder, FakeBucket bucket, String name, double maxSelectivity) {
    return new IndexedTable(folder, bucket.putAll(folder), name, maxSelectivity);
  }

  public static String sidecarOf(String key) {
    int start = key.lastIndexOf('/') + 1;
    return key.substring(0, start) + SidecarNames.of(key.substring(start));
  }

  public Source source() {
    return source;
  }

  /** Indexes columns, whose fields are named with dots. Returns an outcome for each file. */
  public List<Indexer.Outcome> index(String... columns) {
    List<List<String>> names = Stream.of(columns).map(each -> List.of(each.split("\\."))).toList();
    List<DataFile> files;
    try (FileListing listing = source.layout().list(keys -> true, QueryContext.unlimited(1))) {
      files = Stream.generate(listing::next).takeWhile(Objects::nonNull).toList();
    }
    return bucket == null
        ? new Indexing(new SidecarPlaces(null), source.columns(), false, QueryContext.unlimited(2))
            .add(files, names)
        : files.stream().map(file -> indexOnDisk(file, names)).toList();
  }

  public byte[] read(String key) {
    return bucket == null ? read(folder.resolve(key)) : bucket.get(key).clone();
  }

  /** Overwrites a file in place. It has a new version, however coarse the disk's clock is. */
  public void write(String key, byte[] bytes) {
    if (bucket == null) {
      write(folder.resolve(key), bytes);
    } else {
      bucket.put(key, bytes.clone());
    }
  }

  public void remove(String key) throws IOException {
    if (bucket == null) {
      Files.delete(folder.resolve(key));
    } else {
      bucket.remove(key);
    }
  }

  /** The bucket takes no uploads, so the sidecar is brought to a mirror on disk, and back. */
  private Indexer.Outcome indexOnDisk(DataFile file, List<List<String>> names) {
    String mirror = folder.resolve("_mirror_" + name + changes++).toString();
    SidecarPlaces places = SidecarPlaces.of(new IndexOptions(mirror, 1), StorageOptions.NONE);
    Path copy = Path.of(places.of(file.file()).path());
    String key = sidecarOf(file.file().path().substring(bucket.location().length() + 1));
    if (bucket.get(key) != null) {
      write(copy, bucket.get(key));
    }
    Indexer.Outcome outcome =
        new Indexing(places, source.columns(), false, QueryContext.unlimited(2))
            .add(List.of(file), names)
            .get(0);
    if (outcome != Indexer.Outcome.UNCHANGED) {
      bucket.put(key, read(copy));
    }
    return outcome;
  }

  private static byte[] read(Path path) {
    try {
      return Files.readAllBytes(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(Path path, byte[] bytes) {
    try {
      Files.createDirectories(path.getParent());
      Files.write(path, bytes);
      Files.setLastModifiedTime(path, FileTime.from(++changes, TimeUnit.DAYS));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
