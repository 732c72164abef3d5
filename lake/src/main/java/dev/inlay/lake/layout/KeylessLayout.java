package dev.inlay.lake.layout;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import java.util.List;

/** The files of a layout, without the columns that their folders give. */
public record KeylessLayout(Layout inner) implements Layout {
  public static Survey of(Survey survey) {
    return new Survey(
        new KeylessLayout(survey.layout()),
        survey.files().stream().map(KeylessLayout::withoutKeys).toList());
  }

  @Override
  public List<Field> partitionKeys() {
    return List.of();
  }

  @Override
  public boolean isRemote() {
    return inner.isRemote();
  }

  @Override
  public FileListing list(PartitionFilter filter, QueryContext context) {
    return inner.list(keys -> filter.mayMatch(List.of()), context).map(KeylessLayout::withoutKeys);
  }

  private static DataFile withoutKeys(DataFile file) {
    return new DataFile(file.file(), file.format(), List.of(), file.sidecar(), file.view());
  }
}
