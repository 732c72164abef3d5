package dev.inlay.lake.managed;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.storage.Folder;
import java.util.List;
import java.util.stream.Stream;

/** One version of a managed table. */
public interface TableSnapshot {
  /** Delta's version, or Iceberg's snapshot id. It is -1 if nothing was ever committed. */
  long number();

  /** The table's columns, partition columns among them. */
  List<MappedField> schema();

  /** The columns whose own values, with no transform, partition new files. FOR applies to them. */
  default List<String> partitionColumns() {
    return List.of();
  }

  /** Where the table lies. Its files are usually on the same storage. */
  Folder root();

  /** For planning alone, so it takes no request. Negative if it is not known. */
  long estimatedRows();

  /**
   * The files that may have wanted rows, in an order that is the same each time. It may give more.
   * The caller closes the stream.
   */
  Stream<ManagedFile> files(WantedRows wanted, QueryContext context);
}
