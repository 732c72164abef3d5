package dev.inlay.lake.index;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.index.format.ColumnIndex;
import dev.inlay.lake.index.format.ColumnName;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.text.TextContents;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a data file's sidecar is good for, judging by its root.
 *
 * @param root null if the sidecar is cut, damaged or of a later format
 * @param problem why queries ignore it, or null if they use it
 */
public record SidecarState(StoredFile sidecar, @Nullable Root root, @Nullable String problem) {
  public static SidecarState of(
      StoredFile sidecar, StoredFile data, FileContents contents, QueryContext context) {
    try (OpenSidecar open = new OpenSidecar(sidecar, context)) {
      Root root = open.root();
      return new SidecarState(
          sidecar, root, describes(root, data, contents) ? null : "its data file has changed");
    } catch (Malformed e) {
      return new SidecarState(sidecar, null, e.getMessage());
    }
  }

  /** The columns that it holds, whether or not it is current. */
  public List<ColumnName> columns() {
    return root == null ? List.of() : root.columns().stream().map(ColumnIndex::name).toList();
  }

  static boolean describes(Root root, StoredFile data, FileContents contents) {
    return root.data().matches(data, contents) && fits(root, contents);
  }

  /** Whether the root has the file's rows, and keys of the types that its columns are read as. */
  public static boolean fits(Root root, FileContents contents) {
    return hasRowsOf(root, contents) && hasColumnsOf(root, contents);
  }

  private static boolean hasRowsOf(Root root, FileContents contents) {
    if (contents instanceof StreamedContents) {
      return contents instanceof TextContents records
          && records.text().isAddressable()
          && RecordPositions.of(root) != null;
    }
    long rows = contents.rowGroups().stream().mapToLong(RowGroup::rows).sum();
    return root.positions() == rows && root.rows() == rows;
  }

  private static boolean hasColumnsOf(Root root, FileContents contents) {
    return root.columns().stream()
        .map(ColumnIndex::name)
        .allMatch(
            name ->
                name.column().isIn(contents.fields())
                    && name.equals(ColumnName.of(name.column(), contents.fields())));
  }
}
