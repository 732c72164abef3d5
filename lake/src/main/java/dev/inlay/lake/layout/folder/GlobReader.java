package dev.inlay.lake.layout.folder;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.commit.Snapshot;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Trail;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one folder on the way through a pattern. Only Hive folders have a meaning here: dates and
 * frames are names like any other.
 *
 * @param positions how far the path to the folder has come in the pattern
 */
record GlobReader(Search search, BitSet positions) implements Step.Reader {
  /** What all the folders of one walk share. */
  record Search(
      Glob glob,
      Expansion expansion,
      FileFormats formats,
      Declaration.Style style,
      Boundary boundary,
      FolderReader.Wanted wanted,
      QueryContext context) {}

  @Override
  public List<Step> read(Folder folder, Labels labels, Trail trail) {
    QueryContext context = search.context();
    context.cancellation().check();
    search.boundary().check(folder.path());
    boolean wantsFiles = search.wanted().includes(labels, false);
    ManagedFolder managed = new ManagedFolder(folder);
    SidecarNotes sidecars = new SidecarNotes();
    List<Entry> entries =
        Snapshot.of(context)
            .list(
                folder,
                name -> {
                  managed.notice(name);
                  sidecars.notice(name);
                  return (wantsFiles && matchesFile(name)) || leadsOn(name, labels);
                },
                context);
    managed.refuse(context);
    search.expansion().add(folder, entries.size());
    search
        .formats()
        .prepare(
            entries.stream().filter(entry -> wantsFiles && matchesFile(entry.name())).toList(),
            context);
    List<Step> steps = new ArrayList<>(entries.size());
    for (Entry entry : entries) {
      String name = entry.name();
      if (entry instanceof Folder inner && leadsOn(name, labels)) {
        GlobReader reader = new GlobReader(search, search.glob().enter(positions, name));
        Labels below = enter(labels, name);
        if (below.addsTo(labels) || !reader.isShortcut(inner, trail)) {
          steps.add(new Step.Descend(inner, below, trail.into(inner), reader));
        }
      } else if (entry instanceof StoredFile file && wantsFiles && matchesFile(name)) {
        search.boundary().check(file.path());
        FileFormat format = formatOf(file);
        if (format != null) {
          steps.add(
              new Step.Found(file, format, labels, sidecars.of(file), trail.identityOf(file)));
        }
      }
    }
    FolderReader.preferOneFormat(folder, steps, search.formats(), context.warnings());
    return steps;
  }

  /** Whether this reader's folder is a link to one that matches as well under its own name. */
  private boolean isShortcut(Folder folder, Trail trail) {
    List<String> names = folder.target() == null ? null : trail.namesTo(folder.target());
    return names != null && search.glob().reaches(names, positions);
  }

  private Labels enter(Labels labels, String name) {
    return search.style() == Declaration.Style.FLAT ? labels : labels.enter(name).undated();
  }

  private boolean matchesFile(String name) {
    return search.glob().accepts(positions, name);
  }

  private boolean leadsOn(String name, Labels labels) {
    return !search.glob().enter(positions, name).isEmpty()
        && search.wanted().includes(enter(labels, name), true);
  }

  private @Nullable FileFormat formatOf(StoredFile file) {
    return file.size() > 0 && search.glob().namesExtension()
        ? search.formats().ofNamed(file, search.context())
        : search.formats().of(file, search.context());
  }
}
