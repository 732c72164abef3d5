package dev.inlay.lake.index;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sidecars of one table's files, with no round trip for each. Beside the data, the
 * table's own listing shows them. Any thread may call it.
 */
public final class Sidecars {
  /** Finds none. */
  public static final Sidecars NONE = new Sidecars(new SidecarPlaces(null), 0, null, List.of());

  private final SidecarPlaces places;
  private final double maxSelectivity;
  private final @Nullable Storage lake;
  private final Searches searches = new Searches();

  /** Remote files that the table names, whose sidecars no listing will show. */
  private final List<StoredFile> named;

  /** Null unless the sidecars are in a remote folder of their own. */
  private final @Nullable RemoteMirror mirror;

  /** Null if each execution looks anew. */
  private final @Nullable KnownSidecars known;

  /**
   * @param lake the location's storage, which may keep listings. Without one, nothing is found
   * @param files the table's files when it was first used
   */
  public Sidecars(
      SidecarPlaces places, double maxSelectivity, @Nullable Storage lake, List<DataFile> files) {
    this(places, maxSelectivity, lake, files, null);
  }

  private Sidecars(
      SidecarPlaces places,
      double maxSelectivity,
      @Nullable Storage lake,
      List<DataFile> files,
      @Nullable KnownSidecars known) {
    this.known = known;
    this.places = places;
    this.maxSelectivity = maxSelectivity;
    this.lake = lake;
    this.named =
        files.stream()
            .filter(file -> isNamed(file) && isRemote(file))
            .limit(Background.REQUESTS_AT_ONCE)
            .map(DataFile::file)
            .toList();
    Folder folder = places.mirror();
    this.mirror =
        folder == null || !folder.storage().isRemote()
            ? null
            : new RemoteMirror(
                reach(folder.storage()),
                files.stream().filter(file -> !isNamed(file)).map(file -> folderOf(file.file())));
  }

  /** For a table whose records name its files. A remote sidecar is asked for once in a while. */
  public static Sidecars remembering(SidecarPlaces places, double maxSelectivity, Storage lake) {
    return new Sidecars(places, maxSelectivity, lake, List.of(), new KnownSidecars());
  }

  /** Has the next searches ask the storage. */
  public void forget() {
    if (known != null) {
      known.forget();
    }
  }

  public SidecarPlaces places() {
    return places;
  }

  public double maxSelectivity() {
    return maxSelectivity;
  }

  /** False if the file is known to have none. */
  public boolean mayExist(DataFile file) {
    // Nothing can write beside a file on a plain web server, and a copy has another version.
    return lake != null
        && (places.mirror() != null
            || (file.sidecar() != Sighting.ABSENT && file.file().storage().hasFolders()));
  }

  /** Whether reading a file's sidecar takes round trips. */
  public boolean isRemote(DataFile file) {
    Entry place = places.mirror() == null ? file.file() : places.mirror();
    return mayExist(file) && place.storage().isRemote();
  }

  /** Whether the file's sidecar is remembered, or shown by a listing that the scan makes anyway. */
  boolean isAtHand(DataFile file) {
    return isNamed(file)
        ? remembered(file.file()) != null
        : mirror == null || mirror.listsAhead(folderOf(file.file()));
  }

  /** Starts the requests that can run beside the table's listing. */
  public void lookAhead(QueryContext context) {
    named.forEach(file -> search(file, context));
    if (mirror != null) {
      mirror.lookAhead(context);
    }
  }

  /** Waits for those requests, so that the statement counts them even if it had no use for them. */
  public void finishLooking(QueryContext context) {
    searches.finish(context);
    if (mirror != null) {
      mirror.finishLooking(context);
    }
  }

  /** The file's sidecar, or null if there is none, or storage denies it or fails to show it. */
  public @Nullable StoredFile find(DataFile file, QueryContext context) {
    try {
      if (isNamed(file) && isRemote(file)) {
        Map<String, StoredFile> found = remembered(file.file());
        return (found == null ? search(file.file(), context).await() : found)
            .get(places.of(file.file()).path());
      }
      return mirror == null
          ? findFile(file.file(), context)
          : mirror.find(folderOf(file.file()), places.of(file.file()).path(), context);
    } catch (InlayException e) {
      context.cancellation().check();
      return null;
    }
  }

  private Background<Map<String, StoredFile>> search(StoredFile data, QueryContext context) {
    return searches.start(
        data.path(),
        () -> {
          StoredFile found = findIfAllowed(data, context);
          Map<String, StoredFile> answer =
              found == null ? Map.of() : Map.of(places.of(data).path(), found);
          if (known != null) {
            known.note(data, answer);
          }
          return answer;
        },
        context);
  }

  private @Nullable Map<String, StoredFile> remembered(StoredFile data) {
    return known == null ? null : known.of(data);
  }

  /** To a user who may not list a bucket, S3 denies a key that is not there. */
  private @Nullable StoredFile findIfAllowed(StoredFile data, QueryContext context) {
    try {
      return findFile(data, context);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.ACCESS_DENIED) {
        throw e;
      }
      return null;
    }
  }

  private @Nullable StoredFile findFile(StoredFile data, QueryContext context) {
    Address address = places.of(data);
    return reach(address.storage()).findFile(address.path(), context);
  }

  /** The location's own storage is reached through the listings that it keeps. */
  private Storage reach(Storage storage) {
    return lake != null && lake.uncached().equals(storage) ? lake : storage;
  }

  private String folderOf(StoredFile data) {
    return places.of(data.parent()).path();
  }

  private static boolean isNamed(DataFile file) {
    return file.sidecar() == Sighting.UNKNOWN;
  }
}
