package dev.inlay.lake.layout.folder;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;

/** Something that a walk through a table's folders has yet to do. */
sealed interface Step {
  default boolean isRemote() {
    Entry entry = this instanceof Descend descend ? descend.folder() : ((Found) this).file();
    return entry.storage().isRemote();
  }

  /** List a folder. */
  record Descend(Folder folder, Labels labels, Reader reader) implements Step {
    List<Step> read() {
      return reader.read(folder, labels);
    }

    /**
     * This as a table's first step. If its folder is gone, the name may now mean something else.
     */
    Descend asRoot(QueryContext context) {
      return new Descend(
          folder,
          labels,
          (root, rootLabels) -> {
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

  /** Hand over a data file. */
  record Found(StoredFile file, FileFormat format, Labels labels, Sighting sidecar)
      implements Step {}

  /** Decides which of a folder's entries belong to the table. Any thread may call it. */
  interface Reader {
    /** The files to read and the folders to enter, in order of name. */
    List<Step> read(Folder folder, Labels labels);
  }
}
