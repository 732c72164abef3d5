package dev.inlay.lake.managed;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.Deletions;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a managed table sees one of its files.
 *
 * @param constants the values of its partition columns
 */
public record ManagedView(
    List<MappedField> schema, List<Constant> constants, List<DeleteFile> deletes)
    implements FileView {
  @Override
  public List<Field> fields(FileContents stored) {
    return FieldMapping.rename(schema, stored);
  }

  @Override
  public @Nullable Constant constant(String column, boolean stored) {
    for (Constant constant : constants) {
      if (constant.column().equals(column)) {
        return constant;
      }
    }
    for (MappedField field : stored ? List.<MappedField>of() : schema) {
      if (field.name().equals(column) && field.initial() != null) {
        return new Constant(column, field.initial());
      }
    }
    return null;
  }

  @Override
  public boolean hasDeletions() {
    return !deletes.isEmpty();
  }

  @Override
  public Deletions deletions(DataFile file, FileContents stored, QueryContext context) {
    // A corrupt file that is skipped has no row groups, and its deletes would not fit it.
    return deletes.isEmpty() || stored.rowGroups().isEmpty()
        ? Deletions.NONE
        : new FileDeletions(file, this, stored, context);
  }
}
