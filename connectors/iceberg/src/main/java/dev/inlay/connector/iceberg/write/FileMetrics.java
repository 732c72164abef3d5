package dev.inlay.connector.iceberg.write;

import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.parquet.write.FileSummary;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.MetricsUtil;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** What a manifest says of one file's columns, in as much detail as the table's properties ask. */
final class FileMetrics {
  private final Map<Integer, Long> sizes = new HashMap<>();
  private final Map<Integer, Long> values = new HashMap<>();
  private final Map<Integer, Long> nulls = new HashMap<>();
  private final Map<Integer, Long> nans = new HashMap<>();
  private final Map<Integer, ByteBuffer> lower = new HashMap<>();
  private final Map<Integer, ByteBuffer> upper = new HashMap<>();

  private FileMetrics() {}

  static Metrics of(FileSummary file, Schema schema, MetricsConfig config) {
    FileMetrics all = new FileMetrics();
    for (FileSummary.Leaf leaf : file.leaves()) {
      MetricsModes.MetricsMode mode = MetricsUtil.metricsMode(schema, config, leaf.id());
      if (mode instanceof MetricsModes.None) {
        continue;
      }
      all.addCounts(leaf, file.rows());
      if (!(mode instanceof MetricsModes.Counts)) {
        int length = mode instanceof MetricsModes.Truncate cut ? cut.length() : Integer.MAX_VALUE;
        all.addBounds(leaf, schema.findType(leaf.id()), length);
      }
    }
    return new Metrics(
        file.rows(), all.sizes, all.values, all.nulls, all.nans, all.lower, all.upper);
  }

  private void addCounts(FileSummary.Leaf leaf, long rows) {
    sizes.put(leaf.id(), leaf.bytes());
    if (leaf.nulls() != ColumnFacts.UNKNOWN_COUNT) {
      values.put(leaf.id(), rows);
      nulls.put(leaf.id(), leaf.nulls());
    }
    if (leaf.nans() != ColumnFacts.UNKNOWN_COUNT) {
      nans.put(leaf.id(), leaf.nans());
    }
  }

  private void addBounds(FileSummary.Leaf leaf, Type type, int length) {
    Object low = leaf.lowest() == null ? null : Literals.of(type, leaf.lowest());
    Object high = leaf.highest() == null ? null : Literals.of(type, leaf.highest());
    if (low == null
        || high == null
        || (low instanceof UUID first && !sortsAlike(first, (UUID) high))) {
      return;
    }
    Object above = roundUp(high, length);
    if (above != null) {
      lower.put(leaf.id(), Conversions.toByteBuffer(type, roundDown(low, length)));
      upper.put(leaf.id(), Conversions.toByteBuffer(type, above));
    }
  }

  /**
   * Iceberg's Java library has compared a UUID as two signed numbers, and other readers compare its
   * bytes. Both find every value between these bounds only if no sign can differ where it counts.
   */
  private static boolean sortsAlike(UUID low, UUID high) {
    return low.getMostSignificantBits() == high.getMostSignificantBits()
        && (low.getLeastSignificantBits() ^ high.getLeastSignificantBits()) >= 0;
  }

  /** The footer's bounds already have -0.0 below 0.0, as Iceberg does. */
  private static Object roundDown(Object bound, int length) {
    if (bound instanceof String text) {
      return UnicodeUtil.truncateStringMin(text, length);
    }
    return bound instanceof ByteBuffer bytes ? BinaryUtil.truncateBinaryMin(bytes, length) : bound;
  }

  /** Null if nothing so short is above the bound. */
  private static @Nullable Object roundUp(Object bound, int length) {
    if (bound instanceof String text) {
      return UnicodeUtil.truncateStringMax(text, length);
    }
    return bound instanceof ByteBuffer bytes ? BinaryUtil.truncateBinaryMax(bytes, length) : bound;
  }
}
