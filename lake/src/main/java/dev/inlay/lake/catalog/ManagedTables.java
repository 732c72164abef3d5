package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.lake.managed.ManagedLayout;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.scan.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes tables of the versions of managed tables. */
public final class ManagedTables {
  private ManagedTables() {}

  /** One version, with its own schema. The latest is looked for again by each execution. */
  public static LakeTable load(
      TableName name,
      ManagedTable table,
      TableVersion version,
      LakeOptions options,
      QueryContext context) {
    TableSnapshot snapshot;
    try {
      snapshot = ManagedLayout.snapshot(table, version, context);
    } catch (InlayException e) {
      if (e.code() != ErrorCode.UNSUPPORTED || !version.equals(TableVersion.LATEST)) {
        throw e;
      }
      throw new InlayException(
          e.code(), e.getMessage(), new RefusedVersion(name, table, options, e));
    }
    Sidecars sidecars =
        Sidecars.remembering(
            SidecarPlaces.of(options.index(), options.storage()),
            options.index().maxSelectivity(),
            snapshot.root().storage());
    return load(name, table, version, options.skipCorruptFiles(), sidecars, context);
  }

  static LakeTable load(
      TableName name,
      ManagedTable table,
      TableVersion version,
      boolean skipCorruptFiles,
      Sidecars sidecars,
      QueryContext context) {
    TableSnapshot snapshot = ManagedLayout.snapshot(table, version, context);
    List<Field> columns = MappedField.fields(snapshot.schema());
    long rows = snapshot.estimatedRows();
    TableEstimate estimate = rows < 0 ? TableEstimate.UNKNOWN : new TableEstimate(rows, List.of());
    Source source =
        new TableSource(
            name.toString(),
            columns,
            new ManagedLayout(table, version, snapshot.schema(), snapshot.root()),
            () -> estimate,
            skipCorruptFiles,
            sidecars);
    return new LakeTable(name, columns, 0, source, dateKeys(columns, snapshot.partitionColumns()));
  }

  private static @Nullable DateKeys dateKeys(List<Field> columns, List<String> partitionColumns) {
    List<Integer> dates = new ArrayList<>();
    Map<String, Integer> numbers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.get(i);
      if (partitionColumns.contains(column.name())) {
        if (column.type() == SimpleType.DATE) {
          dates.add(i);
        } else if (Types.isInteger(column.type())) {
          numbers.put(column.name(), i);
        }
      }
    }
    if (dates.size() == 1) {
      return new DateKeys.Date(dates.get(0), -1);
    }
    Integer year = numbers.get("year");
    Integer month = numbers.get("month");
    Integer day = numbers.get("day");
    return year == null || month == null || day == null
        ? null
        : new DateKeys.YearMonthDay(year, month, day);
  }
}
