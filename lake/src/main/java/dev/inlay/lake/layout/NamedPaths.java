package dev.inlay.lake.layout;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files, folders and patterns that a statement or a model names. */
public final class NamedPaths {
  private final Folder base;
  private final Boundary boundary;
  private final FileFormats formats;
  private final Declaration declaration;

  /** Relative paths start at {@code base}. */
  public NamedPaths(Folder base, Boundary boundary, FileFormats formats, Declaration declaration) {
    this.base = base;
    this.boundary = boundary;
    this.formats = formats;
    this.declaration = declaration;
  }

  public static boolean isPattern(String path) {
    return Glob.hasWildcard(path);
  }

  /** One table of all that the paths lead to, in their order. Each must lead to something. */
  public Survey survey(List<String> paths, QueryContext context) {
    List<Origin> origins = new ArrayList<>();
    for (String path : paths) {
      origins.add(origin(path, context));
    }
    return FolderLayout.survey(
        (wanted, walking) ->
            origins.stream().flatMap(origin -> origin.steps(wanted, walking).stream()).toList(),
        declaration,
        context);
  }

  private Origin origin(String written, QueryContext context) {
    List<String> names = List.of(written.split("/", -1));
    int plain = 0;
    while (plain < names.size() && !Glob.hasWildcard(names.get(plain))) {
      plain++;
    }
    boolean isPattern = plain < names.size();
    String start = isPattern ? String.join("/", names.subList(0, plain)) : written;
    Entry entry = find(resolve(isPattern && plain > 0 ? start + "/" : start), context);
    if (entry != null && !written.isEmpty()) {
      ManagedFolder.refuseInside(entry, context.counters());
      if (!isPattern) {
        return literal(entry, context);
      }
      Origin pattern = pattern(entry.path(), new Glob(names.subList(plain, names.size())));
      if (entry instanceof Folder && hasFiles(pattern, context)) {
        return pattern;
      }
      // The brackets may be part of a name, as in "copy[1].parquet".
      Entry spelled = find(resolve(written), context);
      if (spelled != null) {
        return literal(spelled, context);
      }
    }
    throw new InlayException(ErrorCode.UNKNOWN_TABLE, "No files match '" + written + "'");
  }

  /** A file that is named outright is data, whatever its name. */
  private Origin literal(Entry named, QueryContext surveying) {
    String path = named.path();
    if (named instanceof StoredFile) {
      ManagedFolder.refuseAround(named, surveying.counters());
      ManagedFolder.refuseInside(named.parent(), surveying.counters());
    }
    return (wanted, context) -> {
      Entry entry = require(path, context);
      if (entry instanceof Folder folder) {
        Step.Reader reader =
            new FolderReader(formats, declaration.style(), boundary, wanted, context);
        return List.of(new Step.Descend(folder, Labels.along(below(path)), reader));
      }
      StoredFile file = (StoredFile) entry;
      Labels labels = Labels.along(below(file.parent().path())).undated();
      if (!wanted.includes(labels, false)) {
        return List.of();
      }
      FileFormat format = formats.of(file, context.counters());
      return List.of(new Step.Found(file, format == null ? formats.preferred() : format, labels));
    };
  }

  private Origin pattern(String start, Glob glob) {
    Labels labels = Labels.along(below(start)).undated();
    Folder folder = new Folder(base.storage(), start);
    return (wanted, context) -> {
      GlobReader.Search search =
          new GlobReader.Search(glob, formats, declaration.style(), boundary, wanted, context);
      return List.of(
          new Step.Descend(folder, labels, new GlobReader(search, glob.start()))
              .asRoot(context.counters()));
    };
  }

  private static boolean hasFiles(Origin origin, QueryContext context) {
    try (Walk walk = new Walk(origin.steps((labels, below) -> true, Walk.quiet(context)), 1)) {
      return walk.next() != null;
    }
  }

  /** The names on a path, without those of the base: they are not the table's keys. */
  private List<String> below(String path) {
    String prefix = base.pathOf("");
    String slashed = path + "/";
    return List.of(slashed.substring(slashed.startsWith(prefix) ? prefix.length() : 0).split("/"));
  }

  private String resolve(String written) {
    String path = base.storage().resolve(base, written);
    if (path == null) {
      boundary.refuseIfClosed(written);
      throw new InlayException(
          ErrorCode.UNSUPPORTED, "Cannot read '" + written + "': it is not on " + base.storage());
    }
    return path;
  }

  /** The boundary comes first, so that no error tells what exists beyond it. */
  private @Nullable Entry find(String path, QueryContext context) {
    boundary.check(path);
    return base.storage().find(path, context.counters());
  }

  private Entry require(String path, QueryContext context) {
    Entry entry = find(path, context);
    if (entry == null) {
      throw new InlayException(ErrorCode.SCHEMA_CHANGED, path + " no longer exists");
    }
    return entry;
  }
}
