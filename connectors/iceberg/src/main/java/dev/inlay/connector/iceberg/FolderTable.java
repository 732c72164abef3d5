package dev.inlay.connector.iceberg;

import dev.inlay.connector.iceberg.storage.MetadataFolder;
import dev.inlay.connector.iceberg.storage.TablePaths;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.storage.Folder;
import org.apache.iceberg.TableMetadata;

/** A table that is known by its folder alone. */
record FolderTable(TableFolder folder) implements IcebergTable {
  @Override
  public TableState load(QueryContext context) {
    Folder root = folder.root();
    MetadataFolder.Current current = MetadataFolder.current(root, context);
    if (current == null) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION,
          root.pathOf(MetadataFolder.NAME)
              + " has no Iceberg metadata file with a name like v1.metadata.json or 00001-uuid.metadata.json");
    }
    TableMetadata metadata = current.metadata();
    return new TableState(root.path(), metadata, root, TablePaths.of(folder, metadata.location()));
  }
}
