package dev.inlay.adapter.sys;

import dev.inlay.lake.catalog.TableName;
import java.util.List;

/** The names of the tables in the schema {@code sys}. */
public final class SystemTables {
  public static final List<TableName> NAMES = List.of(Indexes.NAME, LastQuery.NAME);

  private SystemTables() {}
}
