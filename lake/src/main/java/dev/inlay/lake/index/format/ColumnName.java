package dev.inlay.lake.index.format;

import dev.inlay.engine.type.Field;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import java.util.ArrayList;
import java.util.List;

/**
 * Which column of its data file an index is of.
 *
 * @param names the column's, then that of each field on the way, as the file spells them
 * @param type as it was read, since the keys are made from values of that type
 */
public record ColumnName(FileColumn column, List<String> names, String type) {
  public static ColumnName of(FileColumn column, List<Field> fields) {
    List<Field> path = column.along(fields);
    return new ColumnName(
        column, path.stream().map(Field::name).toList(), column.type(fields).toString());
  }

  static ColumnName read(ByteCursor in) {
    List<Integer> path = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int depth = in.readCount(in.remaining()); depth > 0; depth--) {
      path.add(in.readCount(Integer.MAX_VALUE));
      names.add(in.readText());
    }
    Malformed.require(!path.isEmpty(), "a column has no name");
    return new ColumnName(new FileColumn(path), names, in.readText());
  }

  void write(ByteSink out) {
    out.writeVarint(names.size());
    for (int i = 0; i < names.size(); i++) {
      out.writeVarint(column.path().get(i));
      out.writeText(names.get(i));
    }
    out.writeText(type);
  }

  @Override
  public String toString() {
    return String.join(".", names);
  }
}
