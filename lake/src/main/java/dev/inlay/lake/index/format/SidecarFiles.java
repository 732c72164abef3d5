package dev.inlay.lake.index.format;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.Arrays;

/** Tells sidecars from other files that merely have such a name. */
public final class SidecarFiles {
  private SidecarFiles() {}

  /** Whether a file starts as every sidecar does, even one that is cut or of a later format. */
  public static boolean isSidecar(StoredFile file, QueryContext context) {
    byte[] start = new byte[Root.MAGIC.length];
    if (file.size() < start.length) {
      return false;
    }
    try (RangeReader reader = file.storage().open(file, context)) {
      reader.read(0, start, 0, start.length);
    } catch (InlayException e) {
      context.cancellation().check();
      return false; // What cannot be read is not known to be ours.
    }
    return Arrays.equals(start, Root.MAGIC);
  }
}
