package dev.inlay.planner.dialect;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.period.Period;
import dev.inlay.planner.rel.SourceTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables and views that a statement can name. */
public interface Catalog {
  /** The table with this name, in any case, or null. */
  @Nullable Entry find(List<String> name);

  /** The view with this name, in any case, or null. A view hides a table of the same name. */
  default @Nullable View view(List<String> name) {
    return null;
  }

  /**
   * The table that these files, folders and patterns make together. Without a format, the name of
   * each file tells its own.
   */
  default Entry read(List<String> paths, @Nullable String format, Map<String, Object> options) {
    throw new InlayException(
        ErrorCode.UNSUPPORTED, "A path in the place of a table is not supported");
  }

  /** What a function such as {@code parquet_schema} says of paths, or without any of a table. */
  default Entry inspect(String function, List<String> paths, List<String> table) {
    throw new InlayException(ErrorCode.UNSUPPORTED, function + " is not supported");
  }

  /**
   * The versions of a table that could not be found or read, if the error concerns only its newest.
   * Any other error is thrown again.
   */
  default Versions versionsDespite(InlayException error) {
    throw error;
  }

  /** The period of a date-labelled table that is named without one. Null stands for all days. */
  default @Nullable Period defaultPeriod() {
    return null;
  }

  /** The shortest name of each table, for suggestions. */
  List<String> names();

  /** The versions of a table, each with its own columns. One that is not there is an error. */
  interface Versions {
    Entry numbered(long number);

    /** The one that was the newest at a moment. */
    Entry asOf(Instant time);
  }

  /**
   * A table of the catalog.
   *
   * @param dateKeys the columns that FOR applies to: none; a date; a date and an hour; or a year, a
   *     month and a day
   * @param versions null if the table keeps none
   */
  record Entry(SourceTable table, List<Integer> dateKeys, @Nullable Versions versions) {
    public Entry(SourceTable table, List<Integer> dateKeys) {
      this(table, dateKeys, null);
    }

    boolean isDateLabelled() {
      return !dateKeys.isEmpty()
          && table.source().columns().get(dateKeys.get(0)).name().equals("partition_date");
    }
  }
}
