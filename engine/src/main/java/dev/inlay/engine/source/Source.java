package dev.inlay.engine.source;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import java.util.ArrayList;
import java.util.List;

/** A table that can be scanned. */
public interface Source {
  /** The table's columns, which {@link ScanColumn} refers to by position. */
  List<Field> columns();

  /** Columns that are read only when named. Like partition keys, each is constant in a file. */
  default List<Field> hiddenColumns() {
    return List.of();
  }

  /** The columns, then the hidden ones. */
  default List<Field> allColumns() {
    List<Field> all = new ArrayList<>(columns());
    all.addAll(hiddenColumns());
    return all;
  }

  /**
   * Starts a scan. The source applies all of the request, so no operator needs to check a row
   * again.
   */
  Splits scan(ScanRequest request, QueryContext context);

  /** For ordering joins. It should cost no more than a few cached footers. */
  default TableEstimate estimate() {
    return TableEstimate.UNKNOWN;
  }
}
