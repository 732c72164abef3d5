package dev.inlay.adapter.schema;

import dev.inlay.adapter.sys.Row;
import dev.inlay.adapter.sys.SystemSource;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.catalog.RefusedVersion;
import dev.inlay.lake.managed.ManagedLayout;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.planner.dialect.Catalog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The function {@code table_history}: a row for each version of a managed table, oldest first. */
record History(Catalog catalog, String function) {
  private static final List<Field> COLUMNS =
      List.of(
          new Field("version", SimpleType.BIGINT),
          new Field("timestamp", TimestampType.MICROS_ZONED),
          new Field("operation", SimpleType.VARCHAR),
          new Field("details", SimpleType.VARCHAR));

  /** Either a text or a name is given. */
  Catalog.Entry entry(List<String> texts, List<String> name) {
    ManagedTable table = table(texts, name);
    SystemSource rows =
        new SystemSource(
            COLUMNS, context -> table.history(context).stream().map(History::row).toList());
    return new Catalog.Entry(rows.table(function), List.of());
  }

  private ManagedTable table(List<String> texts, List<String> name) {
    Catalog.Entry entry;
    try {
      entry = find(texts, name);
    } catch (InlayException e) {
      return RefusedVersion.behind(e).table();
    }
    if (entry == null
        || !(entry.table().source() instanceof TableSource source
            && source.layout() instanceof ManagedLayout layout)) {
      String written = texts.isEmpty() ? String.join(".", name) : String.join("', '", texts);
      throw new InlayException(
          ErrorCode.INVALID_QUERY,
          "%s needs an Iceberg or Delta table, and '%s' has no versions"
              .formatted(function, Secrets.hide(written)));
    }
    return layout.table();
  }

  /** A text is a name if it can be, and otherwise a path. Null for a view. */
  private Catalog.@Nullable Entry find(List<String> texts, List<String> written) {
    boolean mayBeName = texts.size() == 1 && !texts.get(0).contains("/");
    List<String> name = mayBeName ? List.of(texts.get(0).split("\\.", -1)) : written;
    if (!name.isEmpty()) {
      if (catalog.view(name) != null) {
        return null;
      }
      Catalog.Entry entry = catalog.find(name);
      if (entry != null) {
        return entry;
      }
    }
    if (texts.isEmpty()) {
      String spelled = String.join(".", name);
      throw new InlayException(
          ErrorCode.UNKNOWN_TABLE,
          "Unknown table '" + spelled + "'." + Suggestions.hint(spelled, catalog.names()));
    }
    return catalog.read(texts, null, Map.of());
  }

  private static Row row(ManagedTable.Change change) {
    return Row.of(
        change.version(),
        Temporals.fromInstant(change.time(), TimestampType.MICROS_ZONED),
        change.operation(),
        change.details());
  }
}
