package dev.inlay.lake.storage;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A folder, whose path uses forward slashes and ends in one only if it is a root.
 *
 * @param target where it really leads, if a listing showed it to be a link. Equality ignores this
 */
public record Folder(Storage storage, String path, @Nullable String target) implements Entry {
  public Folder(Storage storage, String path) {
    this(storage, path, null);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Folder folder
        && path.equals(folder.path)
        && storage.equals(folder.storage);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  /** The path of something directly inside. */
  public String pathOf(String name) {
    return path.endsWith("/") ? path + name : path + "/" + name;
  }

  public List<Entry> list(Predicate<String> wanted, QueryContext context) {
    return storage.list(this, wanted, context);
  }

  /** The same, or nothing if there is no such folder. */
  public List<Entry> listIfThere(Predicate<String> wanted, QueryContext context) {
    try {
      return list(wanted, context);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.FILE_CHANGED) {
        throw e;
      }
      return List.of();
    }
  }

  /** See {@link Storage#listAhead}. */
  public static void listAhead(List<Folder> folders, QueryContext context) {
    folders.stream()
        .filter(folder -> folder.storage().isRemote())
        .collect(Collectors.groupingBy(Folder::storage))
        .forEach((storage, own) -> storage.listAhead(own, context));
  }
}
