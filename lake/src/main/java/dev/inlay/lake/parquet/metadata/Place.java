package dev.inlay.lake.parquet.metadata;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.StoredFile;

/** Where in a file something went wrong. Decoders know the problem, and this adds the place. */
public final class Place {
  private final String name;

  private Place(String name) {
    this.name = name;
  }

  public static Place of(StoredFile file) {
    return new Place(file.path());
  }

  public static Place of(StoredFile file, int rowGroup, String column) {
    return new Place(file.path() + ", row group " + rowGroup + ", column " + column);
  }

  /** The error for the user. Those of the storage already name the file, and stay as they are. */
  public InlayException explain(Throwable failure) {
    if (failure instanceof InlayException known) {
      return switch (known.code()) {
        case UNSUPPORTED, LIMIT_EXCEEDED, OUT_OF_MEMORY ->
            new InlayException(known.code(), name + ": " + known.getMessage(), known);
        default -> known;
      };
    }
    return failure instanceof OutOfMemoryError
        ? new InlayException(
            ErrorCode.OUT_OF_MEMORY,
            name + ": the JVM ran out of memory. Give it a larger heap (-Xmx), or lower threads",
            failure)
        : new InlayException(
            ErrorCode.CORRUPT_FILE, name + " is damaged: " + failure.getMessage(), failure);
  }

  /** The failure of a statement that has left rows out on the word of a wrong page index. */
  public InlayException misled(Throwable cause) {
    return new InlayException(
        ErrorCode.MISLED,
        name
            + " has a page index that disagrees with its pages. Run the statement again to read without it",
        cause);
  }

  /** The warning that an optional structure is of no use. */
  public String ignored(String structure) {
    return name + " has a damaged " + structure + ", which was ignored";
  }
}
