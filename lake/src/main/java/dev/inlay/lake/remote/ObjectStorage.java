package dev.inlay.lake.remote;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.remote.ObjectStore.StoredObject;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bucket as folders and files. A folder is a prefix that some key has. Within one execution each
 * is listed once, so finding a table's schema and scanning it share their requests.
 */
public final class ObjectStorage implements Storage {
  private final String root;
  private final ObjectStore store;
  private final Retries retries;
  private final FolderSizes sizes = new FolderSizes();

  /** What one execution has found to scan. */
  private record Found(Map<String, Entry> byPath) {}

  /** {@code root} is as in {@code s3://bucket}. */
  public ObjectStorage(String root, ObjectStore store, Retries retries) {
    this.root = root;
    this.store = store;
    this.retries = retries;
  }

  @Override
  public @Nullable Entry find(String path, QueryContext context) {
    String key = RemotePaths.key(path);
    Listings listings = listings(context);
    if (key.isEmpty()) {
      listings.hasKeys("", context); // Fails if there is no such bucket.
      return new Folder(this, root);
    }
    Listing around = listings.known(Listing.parent(key));
    if (around != null) {
      if (around.prefixes().contains(key + "/")) {
        return new Folder(this, path);
      }
      StoredObject object = around.objects().get(key);
      return object == null ? null : file(object);
    }
    Supplier<@Nullable Entry> asFolder =
        () -> listings.hasKeys(key + "/", context) ? new Folder(this, path) : null;
    Supplier<@Nullable Entry> asFile = () -> describe(path, context);
    // The likelier is tried first: a name with a dot is a file's.
    return key.lastIndexOf('.') > key.lastIndexOf('/')
        ? either(asFile, asFolder)
        : either(asFolder, asFile);
  }

  @Override
  public @Nullable StoredFile findFile(String path, QueryContext context) {
    String key = RemotePaths.key(path);
    Listings listings = listings(context);
    Listing around = listings.known(Listing.parent(key));
    if (around == null) {
      return listings.isKnownAbsent(Listing.parent(key)) ? null : describe(path, context);
    }
    StoredObject object = around.objects().get(key);
    return object == null ? null : file(object);
  }

  @Override
  public @Nullable Entry findToScan(String path, QueryContext context) {
    Map<String, Entry> found =
        context
            .memo()
            .about(this, Found.class, () -> new Found(new ConcurrentHashMap<>()))
            .byPath();
    Entry entry = found.get(path);
    if (entry == null) {
      entry = find(path, context);
      if (entry != null) {
        found.put(path, entry);
      }
    }
    return entry;
  }

  @Override
  public List<Entry> list(Folder folder, Predicate<String> wanted, QueryContext context) {
    List<Entry> entries = new ArrayList<>();
    String prefix = prefix(folder);
    Listing listing;
    // A writer that doubles a slash makes a folder with no name, whose files belong here.
    do {
      listing = listings(context).of(prefix, context);
      if (listing.isEmpty() && !prefix.isEmpty()) {
        throw new InlayException(ErrorCode.FILE_CHANGED, folder.path() + " no longer exists");
      }
      entries(listing).forEach(entries::add);
      prefix += "/";
    } while (listing.prefixes().contains(prefix));
    Map<String, Boolean> verdicts = new HashMap<>();
    entries.removeIf(entry -> !verdicts.computeIfAbsent(entry.name(), wanted::test));
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }

  /** The pages of a large folder come one after another, so there each name is looked for. */
  @Override
  public Set<String> namesAmong(Folder folder, Set<String> names, QueryContext context) {
    if (!listings(context).needsMorePages(prefix(folder), context)) {
      return Storage.super.namesAmong(folder, names, context);
    }
    Set<String> found = ConcurrentHashMap.newKeySet();
    Background.forEach(
        List.copyOf(names),
        name -> {
          if (find(folder.pathOf(name), context) != null) {
            found.add(name);
          }
        });
    return found;
  }

  @Override
  public void listAhead(List<Folder> folders, QueryContext context) {
    listings(context).listAhead(prefixes(folders), context);
  }

  @Override
  public boolean existsAfter(
      List<Folder> listed, String path, boolean expected, QueryContext context) {
    return listings(context)
        .existsAfter(prefixes(listed), RemotePaths.key(path), expected, context);
  }

  @Override
  public void forgetListings(QueryContext context) {
    context.memo().forget(this, Listings.class);
    context.memo().forget(this, Found.class);
  }

  @Override
  public RangeReader open(StoredFile file, QueryContext context) {
    StoredObject object = object(file);
    return new RemoteReader(
        file,
        (position, length, attempt) -> store.read(object, position, length, attempt),
        retries,
        context);
  }

  @Override
  public @Nullable String resolve(String written) {
    return RemotePaths.resolve(root, written);
  }

  @Override
  public int roundTripBytes() {
    return store.roundTripBytes();
  }

  @Override
  public StorageWriter writer() {
    ObjectWrites writes = store.writes();
    return writes == null ? Storage.super.writer() : new ObjectWriter(store, writes, retries);
  }

  @Override
  public String toString() {
    return root;
  }

  private @Nullable StoredFile describe(String path, QueryContext context) {
    String key = RemotePaths.key(path);
    return retries
        .run(path, context, attempt -> Optional.ofNullable(store.describe(key, attempt)))
        .map(this::file)
        .orElse(null);
  }

  /** A user may be allowed to read but not to list, and the other way round. */
  private static @Nullable Entry either(
      Supplier<@Nullable Entry> first, Supplier<@Nullable Entry> second) {
    Entry found;
    try {
      found = first.get();
    } catch (InlayException refused) {
      found = refused.code() == ErrorCode.ACCESS_DENIED ? second.get() : null;
      if (found == null) {
        throw refused;
      }
    }
    if (found instanceof StoredFile file && file.size() == 0) {
      // Some tools mark a folder with an empty object of its name.
      return Objects.requireNonNullElse(second.get(), found);
    }
    return found == null ? second.get() : found;
  }

  /** The folders and then the files, without the marker and the folder that have no name. */
  private Stream<Entry> entries(Listing listing) {
    Stream<Entry> folders =
        listing.prefixes().stream()
            .map(prefix -> new Folder(this, root + "/" + prefix.substring(0, prefix.length() - 1)));
    return Stream.concat(folders, listing.objects().values().stream().map(this::file))
        .filter(entry -> !entry.path().endsWith("/"));
  }

  private StoredFile file(StoredObject object) {
    return new StoredFile(this, root + "/" + object.key(), object.size(), object.version());
  }

  private Listings listings(QueryContext context) {
    return context
        .memo()
        .about(this, Listings.class, () -> new Listings(root, store, retries, sizes));
  }

  private static List<String> prefixes(List<Folder> folders) {
    return folders.stream().map(ObjectStorage::prefix).toList();
  }

  static StoredObject object(StoredFile file) {
    return new StoredObject(RemotePaths.key(file.path()), file.size(), file.version());
  }

  static String prefix(Folder folder) {
    String key = RemotePaths.key(folder.path());
    return key.isEmpty() ? key : key + "/";
  }
}
