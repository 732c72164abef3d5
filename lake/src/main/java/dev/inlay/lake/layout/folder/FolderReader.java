package dev.inlay.lake.layout.folder;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.lake.commit.Snapshot;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Trail;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which of a folder's entries belong to the table, and are wanted. Thread-safe. */
final class FolderReader implements Step.Reader {
  private static final int MAX_NAMES_IN_WARNING = 5;

  private final FileFormats formats;
  private final Boundary boundary;
  private final Declaration.Style style;
  private final Labels rootLabels;
  private final Wanted wanted;
  private final QueryContext context;

  /** Which partitions are wanted. */
  interface Wanted {
    /** Whether to read the files directly in a folder, or any at or {@code below} it. */
    boolean includes(Labels labels, boolean below);
  }

  FolderReader(
      FileFormats formats,
      Declaration.Style style,
      Labels rootLabels,
      Boundary boundary,
      Wanted wanted,
      QueryContext context) {
    this.style = style;
    this.rootLabels = rootLabels;
    this.formats = formats;
    this.boundary = boundary;
    this.wanted = wanted;
    this.context = context;
  }

  @Override
  public List<Step> read(Folder folder, Labels labels, Trail trail) {
    return steps(list(folder, labels), trail);
  }

  private Listing list(Folder folder, Labels labels) {
    context.cancellation().check();
    boundary.check(folder.path());
    Listing listing = new Listing(folder, labels);
    listing.entries = Snapshot.of(context).list(folder, listing, context);
    listing.managed.refuse(context);
    return listing;
  }

  private List<Step> steps(Listing listing, Trail trail) {
    List<Folder> frames = listing.frames();
    List<Step> steps = new ArrayList<>(listing.entries.size());
    for (int i = frames.size() - 1; i >= 0; i--) {
      Listing frame = list(frames.get(i), listing.labels);
      if (frame.complete && !frame.ignored) {
        steps.addAll(steps(frame, trail.into(frame.folder)));
        break;
      }
    }
    int fromFrame = steps.size();
    if (frames.isEmpty() && listing.wantsFiles) {
      formats.prepare(listing.entries, context);
    }
    for (Entry entry : listing.entries) {
      if (entry instanceof Folder folder) {
        Labels labels = listing.wantedFolders.get(folder.name());
        if (labels != null
            && (frames.isEmpty() || listing.startsHours(labels))
            && (labels.addsTo(listing.labels) || !isShortcut(folder, trail))) {
          steps.add(new Step.Descend(folder, labels, trail.into(folder), this));
        }
      } else if (frames.isEmpty() && listing.wantsFiles && entry instanceof StoredFile file) {
        boundary.check(file.path());
        FileFormat format = formats.of(file, context);
        if (format != null) {
          steps.add(
              new Step.Found(
                  file, format, listing.labels, listing.sidecars.of(file), trail.identityOf(file)));
        }
      }
    }
    if (steps.size() - fromFrame > 1) {
      preferOneFormat(listing.folder, steps, formats, context.warnings());
    }
    return steps;
  }

  /** Whether a folder is a link to one that the table has under its own name. */
  private boolean isShortcut(Folder folder, Trail trail) {
    List<String> names = folder.target() == null ? null : trail.namesTo(folder.target());
    if (names == null) {
      return false;
    }
    Labels labels = rootLabels;
    for (String name : names) {
      boolean isVersion = labels.date().hasDay() && FolderNames.isFrame(name);
      labels = isVersion || FileFormats.isHidden(name) ? null : enter(labels, name);
      if (labels == null) {
        return false;
      }
    }
    return true;
  }

  /** The labels of a folder inside another, or null if it is no part of the table. */
  private @Nullable Labels enter(Labels outer, String name) {
    boolean withdrawn =
        name.equals(FolderLayout.BACKOUT) && outer.date().stage() != DateLabel.Stage.NONE;
    return withdrawn ? null : style.enter(outer, name);
  }

  /** A CSV file beside Parquet is more often an export of the same rows than more of them. */
  static void preferOneFormat(
      Folder folder, List<Step> steps, FileFormats formats, Warnings warnings) {
    List<String> others = new ArrayList<>();
    boolean hasPreferred = false;
    for (Step step : steps) {
      if (step instanceof Step.Found found) {
        if (formats.wins(found.format())) {
          hasPreferred = true;
        } else {
          others.add(found.file().name());
        }
      }
    }
    if (hasPreferred && !others.isEmpty()) {
      steps.removeIf(step -> step instanceof Step.Found found && !formats.wins(found.format()));
      int shown = Math.min(others.size(), MAX_NAMES_IN_WARNING);
      String names =
          String.join(", ", others.subList(0, shown))
              + (shown < others.size() ? " and " + (others.size() - shown) + " more" : "");
      String winner = formats.preferred().extensions().get(0).replace("parquet", "Parquet");
      warnings.add("Left out " + names + " in " + folder.path() + ", which also holds " + winner);
    }
  }

  /** One folder's entries. It sees each name first, and so spares the storage the unwanted ones. */
  private final class Listing implements Predicate<String> {
    private final Folder folder;
    private final Labels labels;
    private final ManagedFolder managed;
    private final SidecarNotes sidecars = new SidecarNotes();
    private final boolean wantsFiles;
    private final Map<String, Labels> wantedFolders = new HashMap<>();
    private List<Entry> entries = List.of();
    private boolean complete;
    private boolean ignored;

    Listing(Folder folder, Labels labels) {
      this.folder = folder;
      this.labels = labels;
      this.managed = new ManagedFolder(folder);
      this.wantsFiles = wanted.includes(labels, false);
    }

    @Override
    public boolean test(String name) {
      managed.notice(name);
      complete |= name.equals("frame.complete");
      ignored |= name.equals("frame.ignore");
      if (FileFormats.isHidden(name)) {
        sidecars.notice(name);
        return false;
      }
      // Whether the name is a file's or a folder's is not known yet, so it is judged as both.
      return wantsAsFolder(name) || wantsFiles || isFrame(name);
    }

    private boolean wantsAsFolder(String name) {
      Labels inner = enter(labels, name);
      if (inner == null || (inner.addsTo(labels) && !wanted.includes(inner, true))) {
        return false;
      }
      wantedFolders.put(name, inner);
      return true;
    }

    private boolean isFrame(String name) {
      return labels.date().hasDay() && FolderNames.isFrame(name);
    }

    List<Folder> frames() {
      if (!labels.date().hasDay()) {
        return List.of();
      }
      List<Folder> frames = new ArrayList<>();
      for (Entry entry : entries) {
        if (entry instanceof Folder frame && isFrame(frame.name())) {
          frames.add(frame);
        }
      }
      return frames;
    }

    /** Hours choose their own frames, so the frames of their day do not replace them. */
    boolean startsHours(Labels inner) {
      return inner.date().stage() != labels.date().stage();
    }
  }
}
