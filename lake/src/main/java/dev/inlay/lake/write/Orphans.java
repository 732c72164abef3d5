package dev.inlay.lake.write;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.commit.Vacuum;
import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.format.SidecarFiles;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageWriter;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Removes the sidecars whose data files are gone, and the drafts of sidecars. */
record Orphans(SidecarPlaces places, Boundary boundary, QueryContext context) {
  /** A folder of data, and one that may hold its sidecars: itself, or its mirror. */
  private record Shelf(Folder data, Folder sidecars, boolean mirrored) {
    String dataName(String name) {
      return mirrored ? SidecarPlaces.unescape(name) : name;
    }
  }

  /** What one shelf has lost, and the shelves directly below it. */
  private record Swept(List<StoredFile> removed, List<Shelf> below) {}

  /** Sweeps a table's folder and those below it. A folder that this empties goes too. */
  List<StoredFile> removeBelow(Folder table) {
    List<StoredFile> removed = new ArrayList<>();
    for (Shelf top : shelves(table)) {
      Set<Folder> emptied = new TreeSet<>(Comparator.comparing(Folder::path).reversed());
      List<Shelf> level = List.of(top);
      for (int depth = 0; !level.isEmpty(); depth++) {
        Limit.FOLDER_DEPTH.check(depth, "The folder " + level.get(0).sidecars().path());
        List<Swept> swept = Background.map(level, shelf -> sweep(shelf, name -> true));
        for (StoredFile file : swept.stream().flatMap(each -> each.removed().stream()).toList()) {
          removed.add(file);
          Folder folder = file.parent();
          while (folder.path().length() > top.sidecars().path().length() && emptied.add(folder)) {
            folder = folder.parent();
          }
        }
        level = swept.stream().flatMap(each -> each.below().stream()).toList();
      }
      if (!emptied.isEmpty()) {
        top.sidecars().storage().writer().delete(List.copyOf(emptied), context);
      }
    }
    return removed;
  }

  /** Sweeps the folder of a table that is one file, since a deleted one has no name to be given. */
  List<StoredFile> removeAround(Folder folder, String file) {
    return shelves(folder).stream()
        .flatMap(shelf -> sweep(shelf, file::equals).removed().stream())
        .toList();
  }

  private List<Shelf> shelves(Folder folder) {
    Folder data = new Folder(folder.storage().uncached(), folder.path());
    Shelf beside = new Shelf(data, data, false);
    return places.mirror() == null
        ? List.of(beside)
        : List.of(beside, new Shelf(data, places.of(data), true));
  }

  /** {@code drafted} picks the data files whose sidecars' drafts go. */
  private Swept sweep(Shelf shelf, Predicate<String> drafted) {
    List<Entry> entries = shelf.sidecars().listIfThere(name -> true, context);
    List<StoredFile> orphans = new ArrayList<>();
    List<Shelf> below = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry instanceof StoredFile file && isOrphan(file, shelf)) {
        orphans.add(file);
      } else if (entry instanceof Folder folder && leadsOn(folder)) {
        String path = shelf.data().pathOf(shelf.dataName(folder.name()));
        below.add(new Shelf(new Folder(shelf.data().storage(), path), folder, shelf.mirrored()));
      }
    }
    if (!entries.isEmpty()) {
      StorageWriter writer = shelf.sidecars().storage().writer();
      writer.delete(orphans, context);
      writer.discardUploads(
          shelf.sidecars(),
          name -> {
            String data = SidecarNames.dataName(name);
            return data != null && drafted.test(shelf.dataName(data));
          },
          context);
    }
    return new Swept(orphans, below);
  }

  private boolean isOrphan(StoredFile file, Shelf shelf) {
    String name = SidecarNames.dataName(file.name());
    if (name == null) {
      return false;
    }
    String path = shelf.data().pathOf(shelf.dataName(name));
    Storage storage = shelf.data().storage();
    // The second look is later than the sidecar's listing, so a new file is not taken for gone.
    return storage.findFile(path, context) == null
        && boundary.allows(path)
        && storage.findFile(path, context.afresh()) == null
        && SidecarFiles.isSidecar(file, context);
  }

  /** A link would lead the deleting somewhere else, or in a circle. */
  private static boolean leadsOn(Folder folder) {
    Storage storage = folder.storage();
    Folder parent = new Folder(storage, storage.realPath(folder.parent().path()));
    return !Vacuum.isBookkeeping(folder.name())
        && storage.realPath(folder.path()).equals(parent.pathOf(folder.name()));
  }
}
