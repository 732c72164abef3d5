package dev.inlay.lake.index;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds one table's sidecars in a remote {@code index_dir}, by listing their folders. */
final class RemoteMirror {
  private final Storage storage;

  /** The folders that are listed together, beside the table's own listing. */
  private final Set<String> expected;

  private final Searches together = new Searches();

  private final Searches singly = new Searches();

  /**
   * @param folders where the table's sidecars belong. If they are many, a scan probably needs only
   *     some, so each is listed when it is needed
   */
  RemoteMirror(Storage storage, Stream<String> folders) {
    Set<String> first =
        folders.distinct().limit(Background.REQUESTS_AT_ONCE + 1).collect(Collectors.toSet());
    this.storage = storage;
    this.expected = first.size() > Background.REQUESTS_AT_ONCE ? Set.of() : first;
  }

  boolean listsAhead(String folder) {
    return expected.contains(folder);
  }

  void lookAhead(QueryContext context) {
    if (!expected.isEmpty()) {
      listExpected(context);
    }
  }

  void finishLooking(QueryContext context) {
    together.finish(context);
  }

  @Nullable StoredFile find(String folder, String path, QueryContext context) {
    Background<Map<String, StoredFile>> listing =
        listsAhead(folder)
            ? listExpected(context)
            : singly.start(folder, () -> list(List.of(folder), context), context);
    return listing.await().get(path);
  }

  private Background<Map<String, StoredFile>> listExpected(QueryContext context) {
    return together.start(
        "",
        () -> {
          // One request usually brings all that is below it.
          Folder top = commonFolder();
          Folder.listAhead(List.of(top), context);
          return top.listIfThere(name -> true, context).isEmpty()
              ? Map.of()
              : list(List.copyOf(expected), context);
        },
        context);
  }

  private Map<String, StoredFile> list(List<String> folders, QueryContext context) {
    return Background.map(
            folders, path -> new Folder(storage, path).listIfThere(name -> true, context))
        .stream()
        .flatMap(List::stream)
        .filter(StoredFile.class::isInstance)
        .collect(Collectors.toMap(Entry::path, StoredFile.class::cast, (first, same) -> first));
  }

  /** They all lie below {@code index_dir}, so the climb ends there at the latest. */
  private Folder commonFolder() {
    Folder top = new Folder(storage, expected.iterator().next());
    for (String path : expected) {
      while (!(path + "/").startsWith(top.pathOf(""))) {
        top = top.parent();
      }
    }
    return top;
  }
}
