package dev.inlay.lake.layout.folder;

import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.storage.StoredFile;
import java.util.HashSet;
import java.util.Set;

/** Notices the sidecars among a folder's names, so that no scan need look for the absent ones. */
final class SidecarNotes {
  private final Set<String> indexed = new HashSet<>();

  void notice(String name) {
    String data = SidecarNames.dataName(name);
    if (data != null) {
      indexed.add(data);
    }
  }

  Sighting of(StoredFile file) {
    return !indexed.isEmpty() && indexed.contains(file.name()) ? Sighting.PRESENT : Sighting.ABSENT;
  }
}
