package dev.inlay.lake.index;

import static java.util.Objects.requireNonNull;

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
import dev.inlay.lake.storage.local.LocalStorage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sidecars of one table's files, with no round trip for each. Beside the data, the
 * table's own listing shows them. Any thread may call it.
 */
public final class Sidecars {
  /** Finds none. */
  public static final Sidecars NONE =
      new Sidecars(new SidecarPlaces(null), 0, LocalStorage.INSTANCE, List.of());

  private final SidecarPlaces places;
  private final double maxSelectivity;
  private final Storage lake;

  /** Remote files that the table names, whose sidecars no listing will show. */
  private final List<StoredFile> named;

  /** The remote folder that holds all of the table's sidecars, if that is not the data's. */
  private final @Nullable Folder mirror;

  /** What one execution has begun to look for, by the path of the data. */
  private record Searches(Map<String, Background<Optional<StoredFile>>> byPath) {}

  /**
   * @param lake the location's storage, which may keep listings
   * @param files the table's files when it was first used
   */
  public Sidecars(SidecarPlaces places, double maxSelectivity, Storage lake, List<DataFile> files) {
    this.places = places;
    this.maxSelectivity = maxSelectivity;
    this.lake = lake;
    this.named =
        files.stream()
            .filter(file -> file.sidecar() == Sighting.UNKNOWN && isRemote(file))
            .limit(Background.REQUESTS_AT_ONCE)
            .map(DataFile::file)
            .toList();
    boolean listsMirror =
        places.mirror() != null && named.isEmpty() && !files.isEmpty() && isRemote(files.get(0));
    this.mirror = listsMirror ? places.of(commonFolder(files)) : null;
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
    return this != NONE
        && (places.mirror() != null
            || (file.sidecar() != Sighting.ABSENT && file.file().storage().hasFolders()));
  }

  /** Whether finding and reading a file's sidecar takes round trips. */
  public boolean isRemote(DataFile file) {
    Entry place = places.mirror() == null ? file.file() : places.mirror();
    return mayExist(file) && place.storage().isRemote();
  }

  /** Starts the requests that can run beside the table's listing. */
  public void lookAhead(QueryContext context) {
    for (StoredFile file : named) {
      searches(context)
          .computeIfAbsent(file.path(), path -> Background.request(() -> search(file, context)));
    }
    if (mirror != null) {
      searches(context)
          .computeIfAbsent(mirror.path(), path -> new Background<>(() -> listMirror(context)));
    }
  }

  /** The file's sidecar, or null if there is none that can be reached. */
  public @Nullable StoredFile find(DataFile file, QueryContext context) {
    if (mirror != null) {
      lookAhead(context);
      requireNonNull(searches(context).get(mirror.path())).await();
    }
    Background<Optional<StoredFile>> begun =
        named.isEmpty() ? null : searches(context).get(file.file().path());
    return (begun == null ? search(file.file(), context) : begun.await()).orElse(null);
  }

  private Optional<StoredFile> search(StoredFile data, QueryContext context) {
    Address address = places.of(data);
    Storage storage = lake.uncached().equals(address.storage()) ? lake : address.storage();
    return unlessFailing(() -> storage.findFile(address.path(), context), context);
  }

  private Optional<StoredFile> listMirror(QueryContext context) {
    return unlessFailing(
        () -> {
          Folder.listAhead(List.of(requireNonNull(mirror)), context);
          return null;
        },
        context);
  }

  /** A query needs no sidecar, so one that storage denies or fails to show is absent. */
  private static Optional<StoredFile> unlessFailing(
      Supplier<@Nullable StoredFile> request, QueryContext context) {
    try {
      return Optional.ofNullable(request.get());
    } catch (InlayException e) {
      context.cancellation().check();
      return Optional.empty();
    }
  }

  private Map<String, Background<Optional<StoredFile>>> searches(QueryContext context) {
    return context
        .memo()
        .about(this, Searches.class, () -> new Searches(new ConcurrentHashMap<>()))
        .byPath();
  }

  /** The files are in order of path, so the first and the last settle it. */
  private static Folder commonFolder(List<DataFile> files) {
    Folder folder = files.get(0).file().parent();
    String last = files.get(files.size() - 1).file().path();
    while ((!last.startsWith(folder.pathOf("")) || folder.name().contains("="))
        && !folder.equals(folder.parent())) {
      folder = folder.parent();
    }
    return folder;
  }
}
