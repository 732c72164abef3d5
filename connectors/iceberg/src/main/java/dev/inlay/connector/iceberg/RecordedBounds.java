package dev.inlay.connector.iceberg;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.type.Values;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * What the metadata says of one field, in a file or in a manifest's partitions. The bounds stay as
 * they are stored, because the field's type may be promoted.
 */
record RecordedBounds(
    byte @Nullable [] lower,
    byte @Nullable [] upper,
    boolean mayHaveNull,
    boolean mayHaveNan,
    boolean isAllNull) {
  private static final int OVERHEAD_BYTES = 80;

  static RecordedBounds of(ContentFile<?> file, int id) {
    Long nulls = entry(file.nullValueCounts(), id);
    Long nans = entry(file.nanValueCounts(), id);
    byte[] lower = ByteBuffers.toByteArray(entry(file.lowerBounds(), id));
    return new RecordedBounds(
        lower,
        ByteBuffers.toByteArray(entry(file.upperBounds(), id)),
        nulls == null || nulls != 0,
        nans == null || nans != 0,
        lower == null && nulls != null && nulls > 0 && nulls == file.recordCount());
  }

  static RecordedBounds of(ManifestFile.PartitionFieldSummary summary) {
    return new RecordedBounds(
        ByteBuffers.toByteArray(summary.lowerBound()),
        ByteBuffers.toByteArray(summary.upperBound()),
        summary.containsNull(),
        !Boolean.FALSE.equals(summary.containsNaN()),
        false);
  }

  /** A set that has all of the field's values, in Inlay's order. */
  ValueSet values(Type type) {
    if (isAllNull) {
      return ValueSet.ONLY_NULL;
    }
    Object low = lower == null ? null : IcebergValues.ofBound(type, lower);
    Object high = upper == null ? null : IcebergValues.ofBound(type, upper);
    // Iceberg's Java library has ordered UUIDs as signed numbers, and other writers do not.
    if (low == null
        || high == null
        || Values.compare(low, high) > 0
        || (type.typeId() == Type.TypeID.UUID && !low.equals(high))) {
      return ValueSet.ALL.withNull(mayHaveNull);
    }
    Range range = Range.closed(low, high);
    return new ValueSet(
        low instanceof Double && mayHaveNan
            ? List.of(range, Range.point(Double.NaN))
            : List.of(range),
        mayHaveNull);
  }

  long retainedBytes() {
    return OVERHEAD_BYTES
        + (lower == null ? 0L : lower.length)
        + (upper == null ? 0 : upper.length);
  }

  private static <V> @Nullable V entry(@Nullable Map<Integer, V> byId, int id) {
    return byId == null ? null : byId.get(id);
  }
}
