package dev.inlay.lake.layout;

import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file of a table, with the boxed value of each partition key for all of its rows. */
public record DataFile(StoredFile file, FileFormat format, List<@Nullable Object> keys) {}
