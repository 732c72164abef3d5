package dev.inlay.connector.delta;

import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;

/**
 * What replaying a log up to a version gives. It names no storage's options and checks no path, so
 * all connections share it.
 *
 * @param sources the files of the log from which it comes
 * @param rows how many the table has, or -1 if a file has no count
 */
record TableState(
    List<StoredFile> sources,
    DeltaSchema schema,
    List<LiveFile> files,
    long rows,
    long retainedBytes)
    implements FileCache.Part {}
