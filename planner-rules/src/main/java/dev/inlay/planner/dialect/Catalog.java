package dev.inlay.planner.dialect;

import dev.inlay.planner.rel.SourceTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables and views that a statement can name. */
public interface Catalog {
  /** The table with this name, in any case, or null. */
  @Nullable Entry find(List<String> name);

  /** The view with this name, in any case, or null. A view hides a table of the same name. */
  default @Nullable View view(List<String> name) {
    return null;
  }

  /** The shortest name of each table, for suggestions. */
  List<String> names();

  /**
   * A table of the catalog.
   *
   * @param dateKeys the columns that FOR applies to: none; a date; a date and an hour; or a year, a
   *     month and a day
   */
  record Entry(SourceTable table, List<Integer> dateKeys) {}
}
