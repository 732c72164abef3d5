package dev.inlay.lake.layout;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A layout whose files are read in formats that know something of their table. */
public record ReformattedLayout(Layout inner, UnaryOperator<FileFormat> formats) implements Layout {
  @Override
  public List<Field> partitionKeys() {
    return inner.partitionKeys();
  }

  @Override
  public @Nullable DateKeys dateKeys(int firstKey) {
    return inner.dateKeys(firstKey);
  }

  @Override
  public boolean isRemote() {
    return inner.isRemote();
  }

  @Override
  public FileListing list(PartitionFilter filter, QueryContext context) {
    return inner.list(filter, context).map(this::reformat);
  }

  private DataFile reformat(DataFile file) {
    FileFormat format = formats.apply(file.format());
    return new DataFile(file.file(), format, file.keys(), file.sidecar(), file.view());
  }
}
