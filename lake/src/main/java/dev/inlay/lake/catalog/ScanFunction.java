package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.managed.TableVersion;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code iceberg_scan} or {@code delta_scan}, with DuckDB's names for its options. Like
 * any path, it reads a folder in whichever format manages it.
 */
record ScanFunction(FormatChoice call) {
  /** The option that picks a version, by format. */
  private static final Map<String, String> VERSION_OPTIONS =
      Map.of("iceberg", "snapshot_from_id", "delta", "version");

  /** DuckDB needs it for a table that has been copied. It changes nothing here. */
  private static final String MOVED_PATHS = "allow_moved_paths";

  static boolean reads(FormatChoice format) {
    return VERSION_OPTIONS.containsKey(format.name());
  }

  /** {@code managed} gives the newest version of the table at the path, if there is one. */
  LakeTable apply(TableName path, Supplier<@Nullable LakeTable> managed, QueryContext context) {
    TableVersion version = version();
    LakeTable table;
    try {
      table = managed.get();
    } catch (InlayException e) {
      if (version.equals(TableVersion.LATEST)) {
        throw e;
      }
      return RefusedVersion.behind(e).at(version, context);
    }
    if (table == null) {
      throw new InlayException(
          ErrorCode.UNKNOWN_TABLE,
          "%s_scan takes the folder of one Iceberg or Delta table, and %s is none"
              .formatted(call.name(), path));
    }
    return version.equals(TableVersion.LATEST) ? table : table.at(version, context);
  }

  private TableVersion version() {
    String known = VERSION_OPTIONS.get(call.name());
    TableVersion version = TableVersion.LATEST;
    for (Map.Entry<String, Object> option : call.options().entrySet()) {
      Long number = asLong(option.getValue());
      if (option.getKey().equalsIgnoreCase(known) && number != null) {
        version = new TableVersion.Numbered(number);
      } else if (!option.getKey().equalsIgnoreCase(MOVED_PATHS)) {
        throw new InlayException(
            ErrorCode.INVALID_ARGUMENT,
            "%s_scan cannot take %s = %s. Pick a version with %s = a whole number, or with FOR TIMESTAMP AS OF"
                .formatted(call.name(), option.getKey(), option.getValue(), known));
      }
    }
    return version;
  }

  /** A snapshot id has up to 19 digits, and so may come as a decimal. */
  private static @Nullable Long asLong(Object value) {
    try {
      return Long.valueOf(value.toString());
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
