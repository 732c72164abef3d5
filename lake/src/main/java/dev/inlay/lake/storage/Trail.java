package dev.inlay.lake.storage;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.Limit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The way that a walk has come to a folder. It bounds the walk's depth, and how often links may
 * bring it back to where it has been. Any thread may use it.
 */
public final class Trail {
  private final Start start;
  private final int depth;

  /** Where the folder really is, once the way to it has passed a link. */
  private final @Nullable Folder linked;

  private Trail(Start start, int depth, @Nullable Folder linked) {
    this.start = start;
    this.depth = depth;
    this.linked = linked;
  }

  /** Begins a walk. */
  public static Trail from(Folder root) {
    return new Trail(new Start(root), 0, null);
  }

  /** The trail of a folder that was listed in this one's. Fails if that is past a limit. */
  public Trail into(Folder inner) {
    if (depth >= Limit.FOLDER_DEPTH.most()) {
      throw Limit.FOLDER_DEPTH.exceededBy("The folder " + inner.path());
    }
    if (isOneRepeatTooMany(inner)) {
      throw Limit.LINK_REPEATS.exceededBy("The link " + inner.path());
    }
    String real = inner.target() != null || linked == null ? inner.target() : placeOf(inner);
    return new Trail(start, depth + 1, real == null ? null : new Folder(inner.storage(), real));
  }

  /**
   * Whether this is a link that the walk has met by another way, and too many others were too. Only
   * links behind links can multiply, so the rest are never counted.
   */
  public boolean isOneRepeatTooMany(Folder inner) {
    return linked != null && inner.target() != null && start.isPastLimit(placeOf(inner), inner);
  }

  /**
   * What a file in this folder shares with the same file at the end of the walk's other trails, or
   * null if no link is on the way.
   */
  public @Nullable Object identityOf(StoredFile file) {
    return linked == null ? null : List.of(start, placeOf(file));
  }

  /** The names from the walk's root to a link's target, or null if that lies elsewhere. */
  public @Nullable List<String> namesTo(String target) {
    Storage storage = start.root.storage();
    String prefix = new Folder(storage, storage.realPath(start.root.path())).pathOf("");
    return target.startsWith(prefix) ? List.of(target.substring(prefix.length()).split("/")) : null;
  }

  private String placeOf(Entry inner) {
    return requireNonNull(linked).pathOf(inner.name());
  }

  /** What the trails of one walk share. */
  private static final class Start {
    private final Folder root;
    private final Map<String, String> firstWays = new HashMap<>();
    private final Set<String> repeats = new HashSet<>();

    Start(Folder root) {
      this.root = root;
    }

    synchronized boolean isPastLimit(String place, Folder link) {
      if (firstWays.computeIfAbsent(place, key -> link.path()).equals(link.path())) {
        return false;
      }
      if (repeats.size() < Limit.LINK_REPEATS.most()) {
        repeats.add(link.path());
      }
      return !repeats.contains(link.path());
    }
  }
}
