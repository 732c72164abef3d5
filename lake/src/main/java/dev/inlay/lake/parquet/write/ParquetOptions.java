package dev.inlay.lake.parquet.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.vector.Batch;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a file is written.
 *
 * @param rowGroupRows the most rows in a row group. Wide rows end one sooner
 * @param bloomColumns exact names: of columns, for all their leaves, or the dotted paths of leaves
 * @param sortOrder the order that the caller gives the rows, which is recorded and not checked
 * @param metadata the footer's keys and values. A key may have no value
 * @param deltas whether the delta encodings may be used
 */
public record ParquetOptions(
    Codec codec,
    int level,
    long rowGroupRows,
    Set<String> bloomColumns,
    List<SortKey> sortOrder,
    Map<String, @Nullable String> metadata,
    boolean deltas) {
  public static final ParquetOptions DEFAULTS =
      new ParquetOptions(
          Codec.ZSTD,
          Codec.ZSTD.defaultLevel(),
          30L * Batch.MAX_ROWS,
          Set.of(),
          List.of(),
          Map.of(),
          true);

  public ParquetOptions {
    codec.checkLevel(level);
    if (rowGroupRows < 1) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT, "A row group needs at least one row, not " + rowGroupRows);
    }
    bloomColumns = Set.copyOf(bloomColumns);
    sortOrder = List.copyOf(sortOrder);
    metadata = Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
  }

  /** At the codec's default level. */
  public ParquetOptions withCodec(Codec other) {
    return new ParquetOptions(
        other, other.defaultLevel(), rowGroupRows, bloomColumns, sortOrder, metadata, deltas);
  }

  public ParquetOptions withLevel(int other) {
    return new ParquetOptions(
        codec, other, rowGroupRows, bloomColumns, sortOrder, metadata, deltas);
  }

  public ParquetOptions withRowGroupRows(long rows) {
    return new ParquetOptions(codec, level, rows, bloomColumns, sortOrder, metadata, deltas);
  }

  public ParquetOptions withBloomColumns(Set<String> names) {
    return new ParquetOptions(codec, level, rowGroupRows, names, sortOrder, metadata, deltas);
  }

  public ParquetOptions withSortOrder(List<SortKey> keys) {
    return new ParquetOptions(codec, level, rowGroupRows, bloomColumns, keys, metadata, deltas);
  }

  public ParquetOptions withMetadata(Map<String, @Nullable String> pairs) {
    return new ParquetOptions(codec, level, rowGroupRows, bloomColumns, sortOrder, pairs, deltas);
  }

  public ParquetOptions withoutDeltas() {
    return new ParquetOptions(codec, level, rowGroupRows, bloomColumns, sortOrder, metadata, false);
  }
}
