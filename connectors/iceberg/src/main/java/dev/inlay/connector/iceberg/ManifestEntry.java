package dev.inlay.connector.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.inlay.connector.iceberg.storage.Failures;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.lake.bytes.Malformed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A live file of a manifest, in a fraction of the memory that Iceberg's own form takes.
 *
 * @param ids in order, the fields that {@code bounds} are about
 * @param deletes null for a data file
 */
record ManifestEntry(
    String location,
    FileFormat format,
    long size,
    long rows,
    long sequence,
    Partition partition,
    int[] ids,
    RecordedBounds[] bounds,
    @Nullable Deletes deletes) {
  private static final int OVERHEAD_BYTES = 300;

  /** The boxed values of a spec's fields. */
  record Partition(int spec, List<@Nullable Object> values) {}

  /**
   * What only a file of deletes has.
   *
   * @param keys the fields that it compares, or none if it holds positions
   * @param dataFile the one file that it is about, if that is known
   * @param offset where a deletion vector starts
   */
  record Deletes(List<Integer> keys, @Nullable String dataFile, long offset) {}

  static ManifestEntry of(ContentFile<?> file, int spec, StructType partitionType) {
    if (file.keyMetadata() != null && file.keyMetadata().hasRemaining()) {
      throw Failures.unsupported(file.location(), "encryption");
    }
    List<@Nullable Object> values = new ArrayList<>(partitionType.fields().size());
    for (NestedField field : partitionType.fields()) {
      Object value = file.partition().get(values.size(), Object.class);
      values.add(value == null ? null : IcebergValues.box(field.type(), value));
    }
    Set<Integer> described = new TreeSet<>();
    Stream.of(file.lowerBounds(), file.nullValueCounts())
        .filter(Objects::nonNull)
        .forEach(byId -> described.addAll(byId.keySet()));
    return new ManifestEntry(
        file.location(),
        file.format(),
        file.fileSizeInBytes(),
        file.recordCount(),
        requireNonNullElse(file.dataSequenceNumber(), 0L),
        new Partition(spec, values),
        described.stream().mapToInt(Integer::intValue).toArray(),
        described.stream().map(id -> RecordedBounds.of(file, id)).toArray(RecordedBounds[]::new),
        file instanceof DeleteFile deletes ? deletesOf(deletes) : null);
  }

  /** Writers have not always counted the NULLs that a field has because its struct is NULL. */
  ValueSet values(NestedField field, boolean isWhole) {
    int at = Arrays.binarySearch(ids, field.fieldId());
    ValueSet values = at < 0 ? ValueSet.ALL : bounds[at].values(field.type());
    return isWhole ? values : values.withNull(true);
  }

  long retainedBytes() {
    return OVERHEAD_BYTES
        + 2L * location.length()
        + Stream.of(bounds).mapToLong(RecordedBounds::retainedBytes).sum();
  }

  private static Deletes deletesOf(DeleteFile file) {
    if (file.content() != FileContent.EQUALITY_DELETES) {
      return new Deletes(
          List.of(), file.referencedDataFile(), requireNonNullElse(file.contentOffset(), -1L));
    }
    List<Integer> keys = file.equalityFieldIds();
    Malformed.require(keys != null && !keys.isEmpty(), "equality deletes name no fields");
    return new Deletes(requireNonNull(keys).stream().sorted().toList(), null, -1);
  }
}
