package dev.inlay.lake.write;

import dev.inlay.lake.parquet.write.Codec;
import dev.inlay.lake.parquet.write.ParquetOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of COPY and OPTIMIZE. One that was not given is null or empty, and columns are
 * spelled as the statement had them.
 *
 * @param format in lower case
 */
public record WriteOptions(
    @Nullable String format,
    @Nullable Codec compression,
    @Nullable Integer level,
    @Nullable Integer rowGroupRows,
    @Nullable Long fileBytes,
    List<String> partitionBy,
    @Nullable String dateFolders,
    List<String> bloom,
    List<String> index,
    IfExists ifExists,
    TextOptions text) {
  private static final long DEFAULT_FILE_BYTES = 256_000_000;

  /** What COPY does about a target that is there. */
  public enum IfExists {
    FAIL,
    OVERWRITE,
    APPEND
  }

  /** Some defaults, with the codec, the level and the size of row groups that were given. */
  public ParquetOptions applyTo(ParquetOptions defaults) {
    ParquetOptions options = compression == null ? defaults : defaults.withCodec(compression);
    options = level == null ? options : options.withLevel(level);
    return rowGroupRows == null ? options : options.withRowGroupRows(rowGroupRows);
  }

  public long maxFileBytes() {
    return fileBytes == null ? DEFAULT_FILE_BYTES : fileBytes;
  }
}
