package dev.inlay.adapter.model;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.catalog.TablePlace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one schema: those that are declared, and under other names those found in its
 * directory. They are named as a lake's are, so the schema itself is {@link TableName#MAIN}.
 */
public final class SchemaTables {
  private final @Nullable Lake lake;
  private final List<DeclaredTable> declared;
  private final boolean pushdown;

  SchemaTables(@Nullable Lake lake, List<DeclaredTable> declared, boolean pushdown) {
    this.pushdown = pushdown;
    this.lake = lake;
    this.declared = List.copyOf(declared);
  }

  /** The lake in the schema's directory, if it has one. */
  public @Nullable Lake lake() {
    return lake;
  }

  /** Whether any of them lies on remote storage. */
  public boolean isRemote() {
    return (lake != null && lake.isRemote()) || declared.stream().anyMatch(DeclaredTable::isRemote);
  }

  /** False leaves the scans of these tables nothing but their columns. */
  public boolean pushdown() {
    return pushdown;
  }

  /** The wanted tables that are there now. An unreadable one is listed too. */
  public List<TableName> tables(Predicate<TableName> wanted, QueryContext context) {
    List<TableName> names = new ArrayList<>();
    declared.stream().map(DeclaredTable::name).filter(wanted).forEach(names::add);
    if (lake != null) {
      lake.tables(wanted, context).stream()
          .filter(name -> declared(List.of(name.schema(), name.name())) == null)
          .forEach(names::add);
    }
    return names;
  }

  /** As {@link Lake#table}. */
  public @Nullable LakeTable table(List<String> name, QueryContext context) {
    DeclaredTable table = declared(name);
    if (table != null) {
      return table.load(context);
    }
    return lake == null ? null : lake.table(name, context);
  }

  /** As {@link Lake#place}. */
  public @Nullable TablePlace place(List<String> name, QueryContext context) {
    DeclaredTable table = declared(name);
    if (table != null) {
      return table.place(context);
    }
    return lake == null ? null : lake.place(name, context);
  }

  /** False if the table is known to have no sidecar, which takes no reading of its schema. */
  public boolean mayHaveSidecars(List<String> name, QueryContext context) {
    if (lake == null || declared(name) != null) {
      return declared(name) != null;
    }
    TablePlace place = lake.place(name, context);
    return place != null && lake.hasSidecars(place, context);
  }

  /** Forgets every table's columns. */
  public void refresh() {
    declared.forEach(DeclaredTable::refresh);
    if (lake != null) {
      lake.refresh();
    }
  }

  /** Forgets one table's columns. */
  public void refresh(List<String> name, QueryContext context) {
    DeclaredTable table = declared(name);
    if (table != null) {
      table.refresh();
    } else if (lake != null) {
      lake.refresh(name, context);
    }
  }

  private @Nullable DeclaredTable declared(List<String> name) {
    if (name.size() == 1 || (name.size() == 2 && name.get(0).equalsIgnoreCase(TableName.MAIN))) {
      for (DeclaredTable table : declared) {
        if (table.name().name().equalsIgnoreCase(name.get(name.size() - 1))) {
          return table;
        }
      }
    }
    return null;
  }
}
