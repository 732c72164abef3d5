package dev.inlay.lake.format;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one kind of file becomes batches. */
public interface FileFormat {
  /** The extensions that mark such a file, in lower case and without the dot. */
  List<String> extensions();

  /** Whether a file with no extension is of this format, judging by its bytes. */
  default boolean recognises(StoredFile file, QueryContext context) {
    return false;
  }

  /** Reads what describes the file. The result holds nothing open. */
  FileContents describe(StoredFile file, QueryContext context);

  /** The same, for a table's schema. A format that guesses its types looks at so many bytes. */
  default FileContents sample(StoredFile file, int bytes, QueryContext context) {
    return describe(file, context);
  }

  /** This format as a function or a model sets it up. It takes the options that it knows. */
  default FileFormat configure(FormatOptions options) {
    return this;
  }

  /** Whether it can leave some fields of a nested column unread, as a {@link Cut} says. */
  default boolean cutsStructs() {
    return false;
  }

  /** What {@link #describe} would return, if that needs no request to the storage. */
  default @Nullable FileContents remembered(StoredFile file) {
    return null;
  }
}
