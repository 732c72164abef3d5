package dev.inlay.lake.storage.local;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One listing of a local folder. A name that goes before it is looked at may have left its rows
 * under a new one, so the names are then read again.
 */
final class LocalListing {
  private static final int MAX_PASSES = 32;

  private final Folder folder;
  private final Predicate<String> wanted;

  /** Every name that has been put to {@code wanted}, kept only once there is a second pass. */
  private final Map<String, Boolean> verdicts = new HashMap<>();

  private final Map<String, Entry> known = new HashMap<>();
  private @Nullable String vanished;

  LocalListing(Folder folder, Predicate<String> wanted) {
    this.folder = folder;
    this.wanted = wanted;
  }

  List<Entry> entries() {
    String[] names = names();
    List<String> kept = select(names, wanted);
    List<Entry> entries = look(kept);
    if (vanished != null) {
      Arrays.stream(names).forEach(name -> verdicts.put(name, false));
      kept.forEach(name -> verdicts.put(name, true));
    }
    for (int passes = 1; vanished != null; passes++) {
      if (passes == MAX_PASSES) {
        throw new InlayException(
            ErrorCode.IO,
            "Cannot list %s, as files such as %s keep going while it is listed"
                .formatted(folder.path(), vanished));
      }
      entries.forEach(entry -> known.put(entry.name(), entry));
      entries = look(select(names(), name -> verdicts.computeIfAbsent(name, wanted::test)));
    }
    return entries;
  }

  private static List<String> select(String[] names, Predicate<String> test) {
    List<String> kept = new ArrayList<>(names.length);
    for (String name : names) {
      if (test.test(name)) {
        kept.add(name);
      }
    }
    kept.sort(null);
    return kept;
  }

  private List<Entry> look(List<String> names) {
    vanished = null;
    List<Entry> entries = new ArrayList<>(names.size());
    for (String name : names) {
      Entry entry = known.containsKey(name) ? known.get(name) : child(name);
      if (entry != null) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private String[] names() {
    // File.list makes fewer system calls than a directory stream, but cannot say why it failed.
    String path = folder.path();
    String[] names = LocalPaths.survivesAnyCharset(path) ? new File(path).list() : null;
    if (names == null) {
      return namesByStream();
    }
    for (String name : names) {
      if (!LocalPaths.survivesAnyCharset(name)) {
        return namesByStream();
      }
    }
    return names;
  }

  private String[] namesByStream() {
    List<String> names = new ArrayList<>();
    Path local = LocalPaths.path(folder.path());
    try {
      if (FileStatus.of(local).kind() != FileStatus.Kind.FOLDER) {
        throw new NoSuchFileException(folder.path());
      }
      try (DirectoryStream<Path> children = Files.newDirectoryStream(local)) {
        for (Path child : children) {
          String path = LocalPaths.text(child);
          names.add(path.substring(path.lastIndexOf('/') + 1));
        }
      }
    } catch (IOException e) {
      throw LocalStorage.failure(folder.path(), e);
    } catch (DirectoryIteratorException e) {
      throw LocalStorage.failure(folder.path(), requireNonNull(e.getCause()));
    }
    return names.toArray(new String[0]);
  }

  private @Nullable Entry child(String name) {
    String path = folder.pathOf(name);
    Path local = LocalPaths.path(path);
    try {
      FileStatus status = FileStatus.of(local, LinkOption.NOFOLLOW_LINKS);
      return status.kind() == FileStatus.Kind.LINK
          ? follow(path, local)
          : LocalStorage.INSTANCE.entry(path, status);
    } catch (NoSuchFileException e) {
      if (!isPassing(name)) {
        vanished = name;
      }
      return null;
    } catch (IOException e) {
      throw LocalStorage.failure(path, e);
    }
  }

  /** Writers' own files come and go. Bytes that are no UTF-8 give a name that is never found. */
  private static boolean isPassing(String name) {
    return name.startsWith("_")
        || name.startsWith(".")
        || name.endsWith(".tmp")
        || name.contains("\uFFFD"); // The replacement character.
  }

  private static @Nullable Entry follow(String path, Path link) throws IOException {
    FileStatus status;
    try {
      // From its real place, since a system follows only so many links in one path. If that is
      // passed, whoever uses the entry gets an error, and not a table without it.
      status = FileStatus.of(link.resolveSibling(".").toRealPath().resolve(link.getFileName()));
    } catch (AccessDeniedException e) {
      // It may be data. Whoever opens it gets the error, and its neighbours stay readable.
      return new StoredFile(LocalStorage.INSTANCE, path, Long.MAX_VALUE, "unreadable");
    } catch (FileSystemException leadsNowhere) {
      return null;
    }
    if (status.kind() != FileStatus.Kind.FOLDER) {
      return LocalStorage.INSTANCE.entry(path, status);
    }
    Path target = targetUnlessPassed(link);
    return target == null ? null : new Folder(LocalStorage.INSTANCE, path, LocalPaths.text(target));
  }

  /** Null if descending through a link would come to a folder that the way to it passed. */
  private static @Nullable Path targetUnlessPassed(Path link) throws IOException {
    List<Path> passed = new ArrayList<>();
    Path real = requireNonNull(link.getRoot());
    for (Path name : link) {
      passed.add(real);
      real = real.resolve(name);
      if (Files.isSymbolicLink(real)) {
        real = real.toRealPath();
      }
    }
    Path target = real;
    return passed.stream().anyMatch(folder -> folder.startsWith(target)) ? null : target;
  }
}
