package dev.inlay.lake.write;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.commit.FileWrite;
import dev.inlay.lake.commit.Snapshot;
import dev.inlay.lake.commit.Vacuum;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.folder.Declaration;
import dev.inlay.lake.layout.folder.FolderLayout;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One execution of VACUUM, for all the places in a table that writers have used. */
public final class Sweep {
  private Sweep() {}

  /** Returns the retired, staged and orphaned files that it removed. The table need not exist. */
  public static List<StoredFile> run(
      Address table,
      Boundary boundary,
      SidecarPlaces places,
      Duration retention,
      QueryContext context) {
    boundary.check(table.path());
    table.storage().writer(); // Fails at once where nothing can be written.
    table.storage().forgetListings(context);
    if (!(table.find(context) instanceof Folder folder)) {
      FileWrite.begin(table, boundary, context).close();
      Folder place = new Folder(table.storage(), table.path());
      Orphans orphans = new Orphans(places, boundary, context.afresh());
      List<StoredFile> removed =
          new ArrayList<>(orphans.removeAround(place.parent(), place.name()));
      if (table.find(context) == null) {
        removed.addAll(orphans.removeBelow(place)); // A deleted folder's mirror may remain.
      }
      return removed;
    }
    QueryContext walking = context.afresh().quiet();
    FileFormats formats = new FileFormats(Lake.FORMATS);
    Set<Folder> folders = new LinkedHashSet<>(List.of(folder));
    for (DataFile file : FolderLayout.survey(folder, formats, Declaration.NONE, walking).files()) {
      folders.add(file.file().parent());
    }
    List<StoredFile> removed = new ArrayList<>();
    for (Folder root : Snapshot.of(walking).roots()) {
      if (boundary.allows(root.path())) {
        removed.addAll(
            Background.uninterrupted(() -> Vacuum.run(root, retention, boundary, context)));
      }
    }
    for (Folder each : folders) {
      for (String name : FileWrite.unfinishedIn(each, walking)) {
        FileWrite.begin(new Address(each.storage(), each.pathOf(name)), boundary, context).close();
      }
    }
    removed.addAll(new Orphans(places, boundary, context.afresh()).removeBelow(folder));
    return removed;
  }
}
