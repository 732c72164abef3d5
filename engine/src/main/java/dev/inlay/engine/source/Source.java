package dev.inlay.engine.source;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import java.util.List;

/** A table that can be scanned. */
public interface Source {
  /** The table's columns, which {@link ScanColumn} refers to by position. */
  List<Field> columns();

  /**
   * Starts a scan. The source applies all of the request, so no operator needs to check a row
   * again.
   */
  Splits scan(ScanRequest request, QueryContext context);
}
