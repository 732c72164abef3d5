package dev.inlay.lake.layout;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A layout with one more key, the path of each file. It prunes files as the others do folders. */
public record FileColumnLayout(Layout inner, Field column) implements Layout {
  public static final Field COLUMN = new Field("_file", SimpleType.VARCHAR);

  public FileColumnLayout(Layout inner) {
    this(inner, COLUMN);
  }

  public static Survey of(Survey survey, Field column) {
    return new Survey(
        new FileColumnLayout(survey.layout(), column),
        survey.files().stream().map(FileColumnLayout::withPath).toList());
  }

  @Override
  public List<Field> partitionKeys() {
    return append(inner.partitionKeys(), column);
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
    FileListing files =
        inner.list(new WithoutPath(filter), context).map(FileColumnLayout::withPath);
    return new FileListing() {
      @Override
      public @Nullable DataFile next() {
        for (DataFile file = files.next(); file != null; file = files.next()) {
          if (filter.mayMatch(file.keys().stream().map(ValueSet::only).toList())) {
            return file;
          }
        }
        return null;
      }

      @Override
      public void close() {
        files.close();
      }
    };
  }

  private static DataFile withPath(DataFile file) {
    List<@Nullable Object> keys = new ArrayList<>(file.keys());
    keys.add(Bytes.utf8(file.file().path()));
    return file.withKeys(keys);
  }

  private record WithoutPath(PartitionFilter filter) implements PartitionFilter {
    @Override
    public boolean mayMatch(List<ValueSet> keys) {
      return filter.mayMatch(append(keys, ValueSet.ALL));
    }

    @Override
    public WantedRows rows() {
      return filter.rows();
    }
  }

  private static <T> List<T> append(List<T> items, T last) {
    List<T> all = new ArrayList<>(items);
    all.add(last);
    return all;
  }
}
