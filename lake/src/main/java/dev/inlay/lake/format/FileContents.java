package dev.inlay.lake.format;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.schema.Typing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one file holds. Immutable, and shared by every query that reads the file. */
public interface FileContents {
  /** The file's columns, named as it spells them. */
  List<Field> fields();

  /** The numbers of the columns, as the parts of the result. */
  default FieldIds fieldIds() {
    return FieldIds.NONE;
  }

  default Typing typing() {
    return Typing.STATED;
  }

  /** The same file, with any guessed types replaced by those of its table's columns. */
  default FileContents readAs(List<Field> table) {
    return this;
  }

  /** The file and line that gave a column, or a part such as {@code a.b[]}, its guessed type. */
  default @Nullable String placeOf(String column, QueryContext context) {
    return null;
  }

  /** The file's rows, in order. No group is empty. {@link StreamedContents} cannot tell them. */
  List<RowGroup> rowGroups();

  /** A hash of all that says how the file's bytes become rows. It is the same in every release. */
  default long footerHash() {
    return 0;
  }
}
