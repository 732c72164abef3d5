package dev.inlay.lake.catalog;

import dev.inlay.lake.index.IndexOptions;
import dev.inlay.lake.storage.StorageOptions;
import java.time.Duration;

/**
 * How a lake finds and reads its tables.
 *
 * @param schemaFiles the most files whose footers are read for a table's schema
 * @param metadataTtl how long the listing of a folder may be used again
 * @param skipCorruptFiles whether a file with an unreadable footer gives a warning, not an error
 * @param externalPaths whether a statement may name paths outside the location
 */
public record LakeOptions(
    int schemaFiles,
    Duration metadataTtl,
    boolean skipCorruptFiles,
    boolean externalPaths,
    StorageOptions storage,
    IndexOptions index) {
  public static final LakeOptions DEFAULTS =
      new LakeOptions(200, Duration.ZERO, false, false, StorageOptions.NONE, IndexOptions.DEFAULTS);

  public LakeOptions withStorage(StorageOptions keys) {
    return new LakeOptions(schemaFiles, metadataTtl, skipCorruptFiles, externalPaths, keys, index);
  }

  public LakeOptions withSchemaFiles(int count) {
    return new LakeOptions(count, metadataTtl, skipCorruptFiles, externalPaths, storage, index);
  }

  public LakeOptions withIndex(IndexOptions keys) {
    return new LakeOptions(
        schemaFiles, metadataTtl, skipCorruptFiles, externalPaths, storage, keys);
  }
}
