package dev.inlay.lake.managed;

import java.time.Instant;

/** Which version of a managed table is meant. */
public sealed interface TableVersion {
  TableVersion LATEST = new Latest();

  /** The newest at each execution. */
  record Latest() implements TableVersion {}

  /** Delta's version, or Iceberg's snapshot id. */
  record Numbered(long number) implements TableVersion {}

  /** The one that was the newest at a moment. */
  record AsOf(Instant time) implements TableVersion {}
}
