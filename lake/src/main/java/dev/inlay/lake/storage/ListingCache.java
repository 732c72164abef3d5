package dev.inlay.lake.storage;

import dev.inlay.engine.runtime.QueryContext;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A storage whose listings are used again for a while. Its files remain those of the storage
 * beneath, so that every connection shares what is known about them.
 */
public final class ListingCache implements Storage {
  /** About 100 MB of paths and versions. */
  private static final int MAX_ENTRIES = 400_000;

  /** Sets a file's key apart, since a folder of an object store may have the same path. */
  private static final String FILE = "file ";

  /** Sets apart a file that may well be absent, which is then kept as an empty listing. */
  private static final String SOUGHT = "sought ";

  private final Storage storage;
  private final long lifetime;
  private final LongSupplier clock;
  private final Map<String, Listing> listings = new LinkedHashMap<>();
  private long entryCount;

  private record Listing(List<Entry> entries, long started) {}

  /** The folders that one execution last had from the cache. */
  private record Reused(Set<String> paths) {}

  /** The clock counts nanoseconds. */
  public ListingCache(Storage storage, Duration lifetime, LongSupplier clock) {
    this.storage = storage;
    this.lifetime = lifetime.toNanos();
    this.clock = clock;
  }

  @Override
  public @Nullable Entry find(String path, QueryContext context) {
    Entry entry = storage.find(path, context);
    return entry == null ? null : adopt(entry);
  }

  /** A remote file that is a table by itself is kept as a listing of one. */
  @Override
  public @Nullable Entry findToScan(String path, QueryContext context) {
    long now = clock.getAsLong();
    Listing listing = recall(FILE + path, now);
    if (listing != null) {
      return listing.entries().get(0);
    }
    Entry entry = storage.findToScan(path, context);
    if (entry instanceof StoredFile && isRemote()) {
      keep(FILE + path, new Listing(List.of(entry), now));
    }
    return entry == null ? null : adopt(entry);
  }

  @Override
  public @Nullable StoredFile findFile(String path, QueryContext context) {
    Folder sought = new Folder(this, path);
    long now = clock.getAsLong();
    Listing listing = recall(sought.parent().path(), now);
    if (listing == null && isRemote()) {
      listing = recall(SOUGHT + path, now);
      if (listing == null) {
        listing =
            new Listing(Stream.<Entry>ofNullable(storage.findFile(path, context)).toList(), now);
        keep(SOUGHT + path, listing);
      }
    }
    if (listing == null) {
      return storage.findFile(path, context);
    }
    int at = Collections.binarySearch(listing.entries(), sought, Comparator.comparing(Entry::name));
    return at >= 0 && listing.entries().get(at) instanceof StoredFile file ? file : null;
  }

  @Override
  public List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext context) {
    long now = clock.getAsLong();
    Listing listing = recall(folder.path(), now);
    if (listing == null) {
      List<Entry> all = storage.list(new Folder(storage, folder.path()), name -> true, context);
      listing = new Listing(all.stream().map(this::adopt).toList(), now);
      keep(folder.path(), listing);
      reused(context).paths().remove(folder.path());
    } else {
      reused(context).paths().add(folder.path());
    }
    return listing.entries().stream().filter(entry -> wanted.test(entry.name())).toList();
  }

  @Override
  public void listAhead(List<Folder> folders, QueryContext context) {
    long now = clock.getAsLong();
    storage.listAhead(
        folders.stream().filter(folder -> recall(folder.path(), now) == null).toList(), context);
  }

  /** A listing from the cache was checked when it was made, and a new commit empties the cache. */
  @Override
  public boolean existsAfter(
      List<Folder> listed, String path, boolean expected, QueryContext context) {
    return (expected
            || !reused(context).paths().containsAll(listed.stream().map(Folder::path).toList()))
        && storage.existsAfter(listed, path, expected, context);
  }

  @Override
  public RangeReader open(StoredFile file, QueryContext context) {
    return storage.open(file, context);
  }

  @Override
  public @Nullable String resolve(String written) {
    return storage.resolve(written);
  }

  @Override
  public String locationOf(Folder folder) {
    return storage.locationOf(folder);
  }

  @Override
  public int roundTripBytes() {
    return storage.roundTripBytes();
  }

  @Override
  public String realPath(String path) {
    return storage.realPath(path);
  }

  @Override
  public synchronized void forgetListings(QueryContext context) {
    storage.forgetListings(context);
    listings.clear();
    entryCount = 0;
  }

  @Override
  public Storage uncached() {
    return storage;
  }

  @Override
  public StorageWriter writer() {
    return storage.writer();
  }

  @Override
  public String toString() {
    return storage.toString();
  }

  private Reused reused(QueryContext context) {
    return context
        .memo()
        .about(this, Reused.class, () -> new Reused(ConcurrentHashMap.newKeySet()));
  }

  private Entry adopt(Entry entry) {
    return entry instanceof Folder folder
        ? new Folder(this, folder.path(), folder.target())
        : entry;
  }

  private synchronized @Nullable Listing recall(String path, long now) {
    Listing listing = listings.get(path);
    return listing == null || now - listing.started() >= lifetime ? null : listing;
  }

  /** The oldest listings make room. */
  private synchronized void keep(String path, Listing listing) {
    entryCount += weight(listing) - weight(listings.remove(path));
    listings.put(path, listing);
    while (entryCount > MAX_ENTRIES) {
      entryCount -= weight(listings.remove(listings.keySet().iterator().next()));
    }
  }

  private static int weight(@Nullable Listing listing) {
    return listing == null ? 0 : listing.entries().size() + 1;
  }
}
