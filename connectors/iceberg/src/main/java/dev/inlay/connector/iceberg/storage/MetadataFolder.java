package dev.inlay.connector.iceberg.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Finds the current metadata file of a table that no catalog speaks for. It is the one with the
 * highest number, since a hint is written after its commit and may be stale. Where the files allow
 * two answers and the hint gives none, there is an error.
 */
public final class MetadataFolder {
  public static final String NAME = "metadata";
  public static final String HINT = "version-hint.text";

  private final Folder folder;
  private final QueryContext context;
  private final List<MetadataName> names = new ArrayList<>();
  private boolean hasHint;

  /** A metadata file and what it says. Every query shares the metadata. */
  public record Current(MetadataName name, TableMetadata metadata) {}

  private MetadataFolder(Folder root, QueryContext context) {
    this.folder = new Folder(root.storage(), root.pathOf(NAME));
    this.context = context;
  }

  /** Null if the table's folder has no metadata file. */
  public static @Nullable Current current(Folder root, QueryContext context) {
    return new MetadataFolder(root, context).find();
  }

  private @Nullable Current find() {
    folder.listIfThere(this::notice, context);
    if (names.isEmpty()) {
      return null;
    }
    names.sort(Comparator.comparingLong(MetadataName::number).thenComparing(MetadataName::name));
    List<MetadataName> heads = heads();
    boolean isCertain = heads.size() == 1 && names.stream().allMatch(MetadataName::commitsByName);
    String hint = hasHint ? readHint() : "";
    if (hint.matches("\\d{1,18}") && Long.parseLong(hint) > names.get(names.size() - 1).number()) {
      refuseUnlessNew(hint);
    }
    if (isCertain) {
      return read(heads.get(0));
    }
    List<MetadataName> hinted = heads.stream().filter(head -> head.isMeantBy(hint)).toList();
    if (hinted.size() == 1) {
      return read(hinted.get(0));
    }
    if (heads.size() > 1) {
      throw ambiguous(heads);
    }
    Current newest = read(heads.get(0));
    Current rival = laterTable(newest);
    if (rival != null) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION,
          "%s holds the metadata of two tables, in %s and %s. Read the table through its catalog, or remove the files of the one that was dropped"
              .formatted(folder.path(), newest.name().name(), rival.name().name()));
    }
    if (!hint.isEmpty()) {
      context
          .warnings()
          .add(
              "%s does not name %s, which is newer and was read. Only the table's catalog knows whether that was committed"
                  .formatted(folder.pathOf(HINT), newest.name().name()));
    }
    return newest;
  }

  /** Names alone are enough, so the listing is asked for no entry. */
  private boolean notice(String name) {
    hasHint |= name.equals(HINT);
    MetadataName parsed = MetadataName.parse(name);
    if (parsed != null) {
      names.add(parsed);
    }
    return false;
  }

  /** The highest of each kind of name, without those that another follows on from. */
  private List<MetadataName> heads() {
    Map<Boolean, Long> highest = new HashMap<>();
    names.forEach(name -> highest.put(name.commitsByName(), name.number()));
    List<MetadataName> heads =
        names.stream()
            .filter(name -> Objects.equals(highest.get(name.commitsByName()), name.number()))
            .toList();
    if (highest.size() == 1) {
      return heads;
    }
    Set<String> earlier = new HashSet<>();
    heads.forEach(head -> earlier.addAll(ancestors(read(head))));
    List<MetadataName> last =
        heads.stream().filter(head -> !earlier.contains(head.name())).toList();
    return last.isEmpty() ? heads : last;
  }

  /** A table that was made in the folder after this one was dropped. Its numbers start again. */
  private @Nullable Current laterTable(Current newest) {
    Set<String> own = ancestors(newest);
    own.add(newest.name().name());
    List<MetadataName> strays = names.stream().filter(name -> !own.contains(name.name())).toList();
    for (int i = strays.size() - 1; i >= 0; i--) {
      // The others are most likely ancestors that have dropped out of the log.
      if (i == strays.size() - 1 || strays.get(i).number() == strays.get(0).number()) {
        Current stray = readIfSound(strays.get(i));
        if (stray != null
            && !Objects.equals(stray.metadata().uuid(), newest.metadata().uuid())
            && stray.metadata().lastUpdatedMillis() >= newest.metadata().lastUpdatedMillis()) {
          return stray;
        }
      }
    }
    return null;
  }

  /** A hint beyond the listing is from a commit since then, or shows that a file is lost. */
  private void refuseUnlessNew(String hint) {
    Storage storage = folder.storage().uncached();
    Predicate<String> isHinted =
        name -> {
          MetadataName parsed = MetadataName.parse(name);
          return parsed != null && parsed.number() >= Long.parseLong(hint);
        };
    if (new Folder(storage, folder.path()).list(isHinted, context.afresh()).isEmpty()) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "%s names version %s, whose metadata file is missing"
              .formatted(folder.pathOf(HINT), hint));
    }
  }

  /** Empty while a writer is replacing it. */
  private String readHint() {
    try {
      StoredFile file = folder.storage().findFile(folder.pathOf(HINT), context);
      return file == null
          ? ""
          : FileCache.get(file, Hint.class, 0, () -> Hint.read(file, context)).text();
    } catch (InlayException e) {
      if (e.code() != ErrorCode.FILE_CHANGED) {
        throw e;
      }
      return "";
    }
  }

  private record Hint(String text) implements FileCache.Part {
    static Hint read(StoredFile file, QueryContext context) {
      return new Hint(new String(StorageFileIo.readWhole(file, context), UTF_8).strip());
    }

    @Override
    public long retainedBytes() {
      return text.length();
    }
  }

  private Current read(MetadataName name) {
    String path = folder.pathOf(name.name());
    StoredFile file = folder.storage().findFile(path, context);
    if (file == null) {
      throw new InlayException(ErrorCode.FILE_CHANGED, path + " no longer exists");
    }
    return new Current(name, MetadataJson.of(file, context));
  }

  private @Nullable Current readIfSound(MetadataName name) {
    try {
      return read(name);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.CORRUPT_FILE && e.code() != ErrorCode.FILE_CHANGED) {
        throw e;
      }
      return null;
    }
  }

  private static Set<String> ancestors(Current version) {
    return version.metadata().previousFiles().stream()
        .map(entry -> entry.file().substring(entry.file().lastIndexOf('/') + 1))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private InlayException ambiguous(List<MetadataName> candidates) {
    return new InlayException(
        ErrorCode.BAD_LOCATION,
        "%s does not show which of %s is current. Read the table through its catalog, or write the file's name in %s"
            .formatted(
                folder.path(),
                candidates.stream().map(MetadataName::name).collect(Collectors.joining(" and ")),
                HINT));
  }
}
