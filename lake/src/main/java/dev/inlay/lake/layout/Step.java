package dev.inlay.lake.layout;

import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;

/** Something that a walk through a table's folders has yet to do. */
sealed interface Step {
  /** List a folder. */
  record Descend(Folder folder, Labels labels) implements Step {}

  /** Hand over a data file. */
  record Found(StoredFile file, FileFormat format, Labels labels) implements Step {}
}
