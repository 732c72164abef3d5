package dev.inlay.lake.optimize;

import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.write.IndexUpkeep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gives the files that OPTIMIZE writes the indexes of those that they replace. */
final class KeptIndexes {
  private final IndexUpkeep upkeep;
  private final Set<StoredFile> replaced = new HashSet<>();
  private final Map<String, List<Set<List<String>>>> columnsByFolder = new HashMap<>();

  /** Reads the old sidecars, so it comes before the rewrites. */
  KeptIndexes(IndexUpkeep upkeep, List<DataFile> files, List<Rewrite> rewrites) {
    this.upkeep = upkeep;
    Set<StoredFile> inPlace = new HashSet<>();
    for (Rewrite rewrite : rewrites) {
      List<StoredFile> inputs = rewrite.files().stream().map(InputFile::file).toList();
      replaced.addAll(inputs);
      if (rewrite.inPlace()) {
        inPlace.addAll(inputs);
      }
    }
    List<DataFile> old = files.stream().filter(file -> replaced.contains(file.file())).toList();
    List<Set<List<String>>> columns = upkeep.replacing(old);
    for (int i = 0; i < old.size(); i++) {
      StoredFile file = old.get(i).file();
      if (inPlace.contains(file)) {
        upkeep.cover(List.of(addressOf(file)), List.of(columns.get(i)));
      } else {
        columnsByFolder
            .computeIfAbsent(file.parent().path(), folder -> new ArrayList<>())
            .add(columns.get(i));
      }
    }
  }

  /** After the commit. The inputs that stay get the columns of the option INDEX too. */
  void finish(List<InputFile> inputs, List<Address> added) {
    for (Address file : added) {
      String folder = new Folder(file.storage(), file.path()).parent().path();
      upkeep.cover(List.of(file), columnsByFolder.getOrDefault(folder, List.of()));
    }
    Stream<StoredFile> staying =
        inputs.stream().map(InputFile::file).filter(file -> !replaced.contains(file));
    upkeep.cover(staying.map(KeptIndexes::addressOf).toList(), List.of());
    upkeep.finish();
  }

  private static Address addressOf(StoredFile file) {
    return new Address(file.storage(), file.path());
  }
}
