package dev.inlay.adapter.model;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.catalog.TablePlace;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.layout.folder.Declaration;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.address.Address;
import org.jspecify.annotations.Nullable;

/** A table that a model spells out. Its path is first looked at when the table is used. */
final class DeclaredTable {
  private final TableName name;
  private final String location;
  private final Declaration declaration;
  private final LakeOptions options;
  private final Place place;
  private volatile @Nullable LakeTable loaded;

  DeclaredTable(
      String name, String location, Declaration declaration, LakeOptions options, Place place) {
    this.name = new TableName(TableName.MAIN, name);
    this.location = location;
    this.declaration = declaration;
    this.options = options;
    this.place = place;
  }

  TableName name() {
    return name;
  }

  boolean isRemote() {
    return RemotePaths.scheme(location) != null;
  }

  LakeTable load(QueryContext context) {
    LakeTable table = loaded;
    if (table == null) {
      table = place.blaming(() -> Lake.openTable(location, name, declaration, options, context));
      loaded = table;
    }
    return table;
  }

  /** A model may put a table anywhere, but a change to it stays inside it. */
  TablePlace place(QueryContext context) {
    Entry entry = Address.of(location, options.storage()).find(context);
    if (entry == null) {
      load(context); // Says what is wrong, unless the path is a pattern.
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "The table " + name.name() + " is a pattern of paths, so it has no folder to write to");
    }
    return new TablePlace(
        entry,
        options.externalPaths() ? Boundary.OPEN : Boundary.around(entry),
        SidecarPlaces.of(options.index(), options.storage()));
  }

  void refresh() {
    loaded = null;
  }
}
