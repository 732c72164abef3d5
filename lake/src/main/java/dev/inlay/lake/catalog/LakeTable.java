package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.lake.managed.ManagedLayout;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.scan.TableSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, with the schema that it had when first used. Its files are listed by each scan.
 *
 * @param columns the merged columns of the files, then the partition keys
 * @param keyCount how many of the columns are partition keys
 * @param dateKeys null if FOR does not apply to the table
 */
public record LakeTable(
    TableName name, List<Field> columns, int keyCount, Source source, @Nullable DateKeys dateKeys) {

  /** Null for a table of plain files. */
  public @Nullable ManagedLayout managed() {
    return source instanceof TableSource table && table.layout() instanceof ManagedLayout layout
        ? layout
        : null;
  }

  /** A version of this table, with that version's columns. It fails for plain files. */
  public LakeTable at(TableVersion version, QueryContext context) {
    ManagedLayout layout = managed();
    if (layout == null) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY,
          name + " has no versions, since neither Iceberg nor Delta manages it");
    }
    TableSource table = (TableSource) source;
    return ManagedTables.load(
        name, layout.table(), version, table.skipCorruptFiles(), table.sidecars(), context);
  }
}
