package dev.inlay.lake.format;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;

/**
 * Stands for a file's format where another was asked for. Such a file is still data, since passing
 * over a partition of them would shorten an answer in silence.
 */
record UnwantedFormat(List<String> extensions, String wanted) implements FileFormat {
  @Override
  public boolean recognises(StoredFile file, QueryContext context) {
    return false;
  }

  @Override
  public FileContents describe(StoredFile file, QueryContext context) {
    throw new InlayException(
        ErrorCode.INVALID_ARGUMENT,
        "%s is a %s file, but the table is read as %s. Name the files by a pattern, or give no format, as in FROM 'path'"
            .formatted(file.path(), extensions.get(0), wanted));
  }
}
