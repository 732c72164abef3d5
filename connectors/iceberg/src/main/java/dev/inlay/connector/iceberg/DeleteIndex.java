package dev.inlay.connector.iceberg;

import static java.util.Objects.requireNonNull;

import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.managed.DeleteFile;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.storage.address.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Says which deletes apply to a data file, by the rules of Iceberg's specification. */
final class DeleteIndex {
  private final Columns columns;
  private final TablePaths paths;
  private final List<ManifestEntry> global = new ArrayList<>();
  private final Map<ManifestEntry.Partition, List<ManifestEntry>> byPartition = new HashMap<>();
  private final Map<String, List<ManifestEntry>> byDataFile = new HashMap<>();
  private final Map<List<Integer>, List<MappedField>> keys = new HashMap<>();
  private final Map<String, Address> addresses = new HashMap<>();

  DeleteIndex(Columns columns, TablePaths paths) {
    this.columns = columns;
    this.paths = paths;
  }

  void add(ManifestEntry file, boolean isUnpartitioned) {
    ManifestEntry.Deletes deletes = requireNonNull(file.deletes());
    String dataFile = deletes.keys().isEmpty() ? onlyDataFile(file) : null;
    if (dataFile != null) {
      byDataFile.computeIfAbsent(dataFile, key -> new ArrayList<>()).add(file);
    } else if (isUnpartitioned && !deletes.keys().isEmpty()) {
      global.add(file);
    } else {
      byPartition.computeIfAbsent(file.partition(), key -> new ArrayList<>()).add(file);
    }
  }

  List<DeleteFile> of(ManifestEntry data) {
    List<ManifestEntry> found =
        Stream.of(byDataFile.get(data.location()), byPartition.get(data.partition()), global)
            .filter(Objects::nonNull)
            .flatMap(List::stream)
            .filter(file -> applies(file, data))
            .toList();
    // A vector has all the positions that were deleted before it.
    boolean hasVector = found.stream().anyMatch(DeleteIndex::isVector);
    return found.stream()
        .filter(file -> !hasVector || isVector(file) || !keyIds(file).isEmpty())
        .map(file -> describe(file, data))
        .toList();
  }

  /** Positions may be deleted by the commit that adds the rows, and values only by a later one. */
  private boolean applies(ManifestEntry file, ManifestEntry data) {
    if (keyIds(file).isEmpty()) {
      return file.sequence() >= data.sequence()
          && dataFiles(file).contains(Bytes.utf8(data.location()));
    }
    return file.sequence() > data.sequence()
        && keyIds(file).stream().allMatch(id -> mayShareValue(id, file, data));
  }

  private boolean mayShareValue(int id, ManifestEntry file, ManifestEntry data) {
    NestedField key = columns.find(id);
    boolean isWhole = columns.nameOfWhole(id) != null;
    return key == null
        || file.values(key, isWhole).judge(data.values(key, isWhole)) != Verdict.NO_ROWS;
  }

  private DeleteFile describe(ManifestEntry file, ManifestEntry data) {
    Address address = addresses.computeIfAbsent(file.location(), paths::resolve);
    if (isVector(file)) {
      return new DeleteFile.StoredVector(
          address, requireNonNull(file.deletes()).offset(), file.rows());
    }
    if (file.format() != FileFormat.PARQUET) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "%s is %s, and Iceberg's delete files must be Parquet or deletion vectors"
              .formatted(address.path(), file.format()));
    }
    return keyIds(file).isEmpty()
        ? new DeleteFile.Positions(address, data.location())
        : new DeleteFile.Equal(address, keys.computeIfAbsent(keyIds(file), columns::keys));
  }

  private static @Nullable String onlyDataFile(ManifestEntry file) {
    String named = requireNonNull(file.deletes()).dataFile();
    if (named == null && isVector(file)) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "A deletion vector in " + file.location() + " names no data file");
    }
    ValueSet bounded = dataFiles(file);
    return named == null && bounded.ranges().size() == 1 && bounded.isPoints()
        ? String.valueOf(bounded.ranges().get(0).low())
        : named;
  }

  private static ValueSet dataFiles(ManifestEntry file) {
    return file.values(MetadataColumns.DELETE_FILE_PATH, true);
  }

  private static boolean isVector(ManifestEntry file) {
    return file.format() == FileFormat.PUFFIN;
  }

  private static List<Integer> keyIds(ManifestEntry file) {
    return requireNonNull(file.deletes()).keys();
  }
}
