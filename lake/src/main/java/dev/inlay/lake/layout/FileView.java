package dev.inlay.lake.layout;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.Deletions;
import dev.inlay.lake.format.FileContents;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a table's own records say of one of its files, beyond the file's bytes. */
public interface FileView {
  /** Nothing: the file's columns are matched by their names, and all of its rows count. */
  FileView PLAIN = new FileView() {};

  /** The file's columns, in their places, under the names that the table has for them. */
  default List<Field> fields(FileContents stored) {
    return stored.fields();
  }

  /**
   * The value that a column of the table has in all of the file's rows, or null if there is none.
   *
   * @param stored whether the file has the column
   */
  default @Nullable Constant constant(String column, boolean stored) {
    return null;
  }

  default boolean hasDeletions() {
    return false;
  }

  /** Reads the records of deleted rows. */
  default Deletions deletions(DataFile file, FileContents stored, QueryContext context) {
    return Deletions.NONE;
  }

  /** A column's one value, boxed in the table's type. */
  record Constant(String column, @Nullable Object value) {}
}
