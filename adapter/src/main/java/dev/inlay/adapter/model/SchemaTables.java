package dev.inlay.adapter.model;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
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
 * catalog or else its directory. They are named as a lake's are, so the schema itself is {@link
 * TableName#MAIN}.
 */
public final class SchemaTables {
  private final @Nullable Lake lake;
  private final @Nullable CatalogTables catalog;
  private final List<DeclaredTable> declared;
  private final boolean pushdown;

  SchemaTables(
      @Nullable Lake lake,
      @Nullable CatalogTables catalog,
      List<DeclaredTable> declared,
      boolean pushdown) {
    this.catalog = catalog;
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
    return catalog != null
        || (lake != null && lake.isRemote())
        || declared.stream().anyMatch(DeclaredTable::isRemote);
  }

  /** False leaves the scans of these tables nothing but their columns. */
  public boolean pushdown() {
    return pushdown;
  }

  /** The wanted tables that are there now. An unreadable one is listed too. */
  public List<TableName> tables(Predicate<TableName> wanted, QueryContext context) {
    List<TableName> names = new ArrayList<>();
    declared.stream().map(DeclaredTable::name).filter(wanted).forEach(names::add);
    if (catalog != null) {
      catalog.names(context).stream()
          .filter(name -> declared(List.of(name)) == null)
          .map(name -> new TableName(TableName.MAIN, name))
          .filter(wanted)
          .forEach(names::add);
    }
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
    LakeTable listed = inCatalog(name, context);
    return listed != null || lake == null ? listed : lake.table(name, context);
  }

  /** As {@link Lake#place}. */
  public @Nullable TablePlace place(List<String> name, QueryContext context) {
    DeclaredTable table = declared(name);
    if (table != null) {
      return table.place(context);
    }
    if (inCatalog(name, context) != null) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "'"
              + bare(name)
              + "' is managed by Iceberg, so its files cannot be changed as plain ones");
    }
    return lake == null ? null : lake.place(name, context);
  }

  /** False if the table is known to have no sidecar, which takes no reading of its schema. */
  public boolean mayHaveSidecars(List<String> name, QueryContext context) {
    return declared(name) != null
        || inCatalog(name, context) != null
        || (lake != null && lake.mayHaveSidecars(name, context));
  }

  /** Forgets every table's columns. */
  public void refresh() {
    declared.forEach(DeclaredTable::refresh);
    if (catalog != null) {
      catalog.refresh();
    }
    if (lake != null) {
      lake.refresh();
    }
  }

  /** Forgets one table's columns. */
  public void refresh(List<String> name, QueryContext context) {
    if (catalog != null) {
      catalog.refresh(name.get(name.size() - 1));
    }
    DeclaredTable table = declared(name);
    if (table != null) {
      table.refresh();
    } else if (lake != null) {
      lake.refresh(name, context);
    }
  }

  private @Nullable DeclaredTable declared(List<String> name) {
    String bare = bare(name);
    for (DeclaredTable table : declared) {
      if (table.name().name().equalsIgnoreCase(bare)) {
        return table;
      }
    }
    return null;
  }

  private @Nullable LakeTable inCatalog(List<String> name, QueryContext context) {
    String bare = bare(name);
    return catalog == null || bare == null ? null : catalog.table(bare, context);
  }

  /** The name of a table of the schema itself, or null for one in a folder below it. */
  private static @Nullable String bare(List<String> name) {
    boolean here =
        name.size() == 1 || (name.size() == 2 && name.get(0).equalsIgnoreCase(TableName.MAIN));
    return here ? name.get(name.size() - 1) : null;
  }
}
