package dev.inlay.lake.managed;

import dev.inlay.engine.runtime.QueryContext;
import java.time.Instant;
import java.util.List;

/**
 * All the versions of a table. Any thread may call it, and it holds nothing that needs closing.
 * Those of one place are equal.
 */
public interface ManagedTable {
  /** Looks at the table as it is now. A version that is not there is an error that says what is. */
  TableSnapshot snapshot(TableVersion version, QueryContext context);

  /** The versions that the table still records, oldest first. */
  List<Change> history(QueryContext context);

  /**
   * How a version came about.
   *
   * @param version Delta's version, or Iceberg's snapshot id
   * @param details JSON, as the writer recorded it
   */
  record Change(long version, Instant time, String operation, String details) {}
}
