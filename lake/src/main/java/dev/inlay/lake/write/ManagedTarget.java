package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Destination;
import dev.inlay.lake.commit.TableWrite;
import dev.inlay.lake.layout.folder.ManagedFolder;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;

/** Judges whether a path may become an Iceberg table, or is one. */
final class ManagedTarget {
  private static final String METADATA = "metadata";

  private ManagedTarget() {}

  /** Fails unless the path is an Iceberg table's folder, or an empty one, or nothing. */
  static void check(Destination target, QueryContext context) {
    Folder folder = target.folder();
    if (target.extension() != null) {
      throw invalid("The FORMAT is iceberg, but the path names a file of " + target.extension());
    }
    target.refuseInsideManaged();
    Entry found = target.address().find(context);
    if (found instanceof StoredFile) {
      throw invalid(folder.path() + " exists and is a file, but an Iceberg table is a folder");
    }
    if (found != null && isIceberg(folder, context)) {
      return;
    }
    if (!target.isEmpty()) {
      throw invalid(folder.path() + " exists and is no Iceberg table. Name a new or empty folder");
    }
    if (!TableWrite.rootOf(folder, target.boundary()).equals(folder)) {
      throw invalid(folder.path() + " names a partition, which cannot be an Iceberg table");
    }
  }

  /** Another format may keep Iceberg's metadata as a copy of its own, so it is looked for first. */
  private static boolean isIceberg(Folder folder, QueryContext context) {
    ManagedFolder signs = new ManagedFolder(folder);
    folder.listIfThere(
        name -> {
          if (!name.equals(METADATA)) {
            signs.notice(name);
          }
          return false;
        },
        context);
    if (signs.isManaged(context)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "%s is managed by %s, so Iceberg cannot write to it"
              .formatted(folder.path(), signs.manager()));
    }
    signs.notice(METADATA);
    return signs.isManaged(context);
  }

  private static InlayException invalid(String message) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
