package dev.inlay.lake.index.format;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which column of its data file an index is of.
 *
 * @param names the column's, then that of each field on the way, as the file spells them
 * @param type as it was read, since the keys are made from values of that type
 */
public record ColumnName(FileColumn column, List<String> names, String type) {
  private static final int BYTES_PER_TEXT = 64;

  public static ColumnName of(FileColumn column, List<Field> fields) {
    List<Field> path = column.along(fields);
    return new ColumnName(
        column, path.stream().map(Field::name).toList(), column.type(fields).toString());
  }

  static ColumnName read(ByteCursor in) {
    List<Integer> path = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (long steps = in.readCount(Limit.NESTING_DEPTH.most() + 1); steps > 0; steps--) {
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

  long retainedBytes() {
    return Stream.concat(names.stream(), Stream.of(type))
        .mapToLong(text -> BYTES_PER_TEXT + text.length())
        .sum();
  }

  @Override
  public String toString() {
    return String.join(".", names);
  }
}
