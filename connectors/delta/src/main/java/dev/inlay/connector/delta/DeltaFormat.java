package dev.inlay.connector.delta;

import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableFormat;

/** Delta Lake. */
public final class DeltaFormat implements TableFormat {
  @Override
  public String name() {
    return "delta";
  }

  @Override
  public ManagedTable open(TableFolder folder) {
    return new DeltaTable(folder);
  }
}
