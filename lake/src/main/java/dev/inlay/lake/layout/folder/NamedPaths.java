package dev.inlay.lake.layout.folder;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.layout.Survey;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The files, folders and patterns that a statement or a model names. */
public final class NamedPaths {
  private final Folder base;
  private final Boundary boundary;
  private final FileFormats formats;
  private final Declaration declaration;
  private final StorageOptions options;

  /** Relative paths start at {@code base}. */
  public NamedPaths(
      Folder base,
      Boundary boundary,
      FileFormats formats,
      Declaration declaration,
      StorageOptions options) {
    this.options = options;
    this.base = base;
    this.boundary = boundary;
    this.formats = formats.choose(declaration.format());
    this.declaration = declaration;
  }

  /** HTTP has no listing, and a question mark there starts a query. */
  public static boolean isPattern(String path) {
    return Glob.hasWildcard(path) && !Objects.toString(RemotePaths.scheme(path)).matches("https?");
  }

  /** One table of all that the paths lead to, in their order. Each must lead to something. */
  public Survey survey(List<String> paths, QueryContext context) {
    boolean remote =
        paths.stream().anyMatch(path -> RemotePaths.scheme(Address.whole(base, path)) != null);
    List<Origin> origins = Background.mapIf(remote, paths, path -> origin(path, context));
    return FolderLayout.survey(
        (wanted, walking) ->
            Background.mapIf(remote, origins, origin -> origin.steps(wanted, walking)).stream()
                .flatMap(List::stream)
                .toList(),
        declaration,
        context);
  }

  private Origin origin(String written, QueryContext context) {
    requireShort(written);
    List<String> names = List.of(written.split("/", -1));
    int plain = 0;
    while (plain < names.size() && !Glob.hasWildcard(names.get(plain))) {
      plain++;
    }
    boolean isPattern = isPattern(written);
    String start = isPattern ? String.join("/", names.subList(0, plain)) : written;
    Address address = resolve(isPattern && plain > 0 ? start + "/" : start);
    Entry entry = find(address, context);
    if (entry != null && !written.isEmpty()) {
      ManagedFolder.refuseInside(entry, context);
      if (!isPattern) {
        return literal(address, entry, context);
      }
      Origin pattern =
          pattern(
              new Folder(entry.storage(), entry.path()),
              new Glob(names.subList(plain, names.size())));
      if (entry instanceof Folder && hasFiles(pattern, context)) {
        return pattern;
      }
      // The brackets may be part of a name, as in "copy[1].parquet".
      Address whole = resolve(written);
      Entry spelled = find(whole, context);
      if (spelled != null) {
        return literal(whole, spelled, context);
      }
    }
    String advice =
        !address.storage().hasFolders() && written.contains("*")
            ? ". HTTP has no listing, so name each file in read_parquet([...])"
            : "";
    throw new InlayException(
        ErrorCode.UNKNOWN_TABLE, "No files match '" + Secrets.hide(written) + "'" + advice);
  }

  /** A file that is named outright is data, whatever its name. */
  private Origin literal(Address address, Entry named, QueryContext surveying) {
    String path = named.path();
    if (named instanceof StoredFile) {
      ManagedFolder.refuseAround(named, surveying);
      ManagedFolder.refuseInside(named.parent(), surveying);
    }
    return (wanted, context) -> {
      Entry entry = require(address, context);
      if (entry instanceof Folder folder) {
        Labels labels = Labels.along(below(path));
        Step.Reader reader =
            new FolderReader(formats, declaration.style(), labels, boundary, wanted, context);
        return List.of(new Step.Descend(folder, labels, reader));
      }
      StoredFile file = (StoredFile) entry;
      Labels labels = Labels.along(below(file.parent().path())).undated();
      if (!wanted.includes(labels, false)) {
        return List.of();
      }
      FileFormat format = formats.ofNamed(file, context);
      return List.of(new Step.Found(file, format, labels, Sighting.UNKNOWN, null));
    };
  }

  private Origin pattern(Folder folder, Glob glob) {
    Labels labels = Labels.along(below(folder.path())).undated();
    return (wanted, context) -> {
      GlobReader.Search search =
          new GlobReader.Search(
              glob,
              new Expansion(folder.pathOf(glob.toString())),
              formats,
              declaration.style(),
              boundary,
              wanted,
              context);
      return List.of(
          new Step.Descend(folder, labels, new GlobReader(search, glob.start())).asRoot(context));
    };
  }

  private static boolean hasFiles(Origin origin, QueryContext context) {
    try (Walk walk =
        Walk.of(origin.steps((labels, below) -> true, context.quiet()), true, context)) {
      return walk.next() != null;
    }
  }

  /** The names on a path, without those of the base: they are not the table's keys. */
  private List<String> below(String path) {
    String prefix = base.pathOf("");
    String slashed = path + "/";
    return List.of(slashed.substring(slashed.startsWith(prefix) ? prefix.length() : 0).split("/"));
  }

  /** What a path without wildcards means. It is not yet checked against the boundary. */
  public Address resolve(String written) {
    requireShort(written);
    if (base.storage().resolve(Address.whole(base, written)) == null) {
      boundary.refuseIfClosed(written);
    }
    return Address.of(base, written, options);
  }

  /** What is at a path, in which no character is a wildcard, or null. */
  public @Nullable Entry find(String written, QueryContext context) {
    return written.isEmpty() ? null : find(resolve(written), context);
  }

  private static void requireShort(String written) {
    Limit.PATH_LENGTH.check(written.length(), "A path of " + written.length() + " characters");
  }

  /** The boundary comes first, so that no error tells what exists beyond it. */
  private @Nullable Entry find(Address address, QueryContext context) {
    boundary.check(address.path());
    return address.storage().findToScan(address.path(), context);
  }

  private Entry require(Address address, QueryContext context) {
    Entry entry = find(address, context);
    if (entry == null) {
      throw new InlayException(ErrorCode.SCHEMA_CHANGED, address.path() + " no longer exists");
    }
    return entry;
  }
}
