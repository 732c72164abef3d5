package dev.inlay.lake.layout.folder;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Trail;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a walk through a table's folders has yet to do. */
sealed interface Step {
  default boolean isRemote() {
    Entry entry = this instanceof Descend descend ? descend.folder() : ((Found) this).file();
    return entry.storage().isRemote();
  }

  /** List a folder. */
  record Descend(Folder folder, Labels labels, Trail trail, Reader reader) implements Step {
    /** The first step of a walk. */
    Descend(Folder root, Labels labels, Reader reader) {
      this(root, labels, Trail.from(root), reader);
    }

    List<Step> read() {
      return reader.read(folder, labels, trail);
    }

    /**
     * This as a table's first step. If its folder is gone, the name may now mean something else.
     */
    Descend asRoot(QueryContext context) {
      return new Descend(
          folder,
          labels,
          trail,
          (root, rootLabels, rootTrail) -> {
            try {
              return read();
            } catch (InlayException e) {
              if ((e.code() == ErrorCode.IO || e.code() == ErrorCode.FILE_CHANGED)
                  && !(root.storage().find(root.path(), context) instanceof Folder)) {
                throw new InlayException(
                    ErrorCode.SCHEMA_CHANGED, "The folder " + root.path() + " no longer exists", e);
              }
              throw e;
            }
          });
    }
  }

  /**
   * Hand over a data file.
   *
   * @param identity see {@link Trail#identityOf}
   */
  record Found(
      StoredFile file,
      FileFormat format,
      Labels labels,
      Sighting sidecar,
      @Nullable Object identity)
      implements Step {}

  /** Decides which of a folder's entries belong to the table. Any thread may call it. */
  interface Reader {
    /** The files to read and the folders to enter, in order of name. */
    List<Step> read(Folder folder, Labels labels, Trail trail);
  }
}
