package dev.inlay.lake.catalog;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.managed.ManagedLayout;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.scan.TableSource;
import java.util.List;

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
    TableSnapshot snapshot = ManagedLayout.snapshot(table, version, context);
    List<Field> columns = MappedField.fields(snapshot.schema());
    long rows = snapshot.estimatedRows();
    TableEstimate estimate = rows < 0 ? TableEstimate.UNKNOWN : new TableEstimate(rows, List.of());
    Sidecars sidecars =
        new Sidecars(
            SidecarPlaces.of(options.index(), options.storage()),
            options.index().maxSelectivity(),
            snapshot.root().storage(),
            List.of());
    Source source =
        new TableSource(
            name.toString(),
            columns,
            new ManagedLayout(table, version, snapshot.schema(), snapshot.root()),
            () -> estimate,
            options.skipCorruptFiles(),
            sidecars);
    return new LakeTable(name, columns, 0, source, null);
  }
}
