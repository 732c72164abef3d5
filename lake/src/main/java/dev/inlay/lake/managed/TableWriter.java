package dev.inlay.lake.managed;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.storage.address.Services;
import java.util.List;

/** The writing half of a {@link TableFormat}, which {@link java.util.ServiceLoader} finds too. */
public interface TableWriter {
  /** That of its format. */
  String name();

  /**
   * Starts to write to the table in a folder. Nothing is written yet.
   *
   * @param columns those that the table gets if it is new
   * @param partitionBy the columns that partition a new table. If there are any, a table that
   *     exists must be partitioned by just these
   * @param files those that go again unless the change commits
   */
  TableChange change(
      TableFolder folder,
      List<Field> columns,
      List<String> partitionBy,
      NewFiles files,
      QueryContext context);

  static TableWriter of(TableFormat format) {
    TableWriter writer =
        Services.find(TableWriter.class, found -> found.name().equals(format.name()));
    if (writer == null) {
      throw new InlayException(ErrorCode.UNSUPPORTED, "Inlay writes no tables of " + format.name());
    }
    return writer;
  }
}
