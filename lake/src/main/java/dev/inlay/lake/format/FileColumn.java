package dev.inlay.lake.format;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.schema.FieldMatching;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file, or a field reached from one through structs. Whatever a format says about it
 * is in the file's own type, which may be narrower than the table's.
 *
 * @param path the column's position in the file, then each field's position in its struct
 * @param cut only for a format that {@link FileFormat#cutsStructs}
 */
public record FileColumn(List<Integer> path, Cut cut) {
  /** All of a column. */
  public FileColumn(List<Integer> path) {
    this(path, Cut.NONE);
  }

  /** The column with these names, or null. An exact spelling wins, and then any case will do. */
  public static @Nullable FileColumn named(List<String> names, List<Field> fields) {
    List<Integer> path = new ArrayList<>();
    List<Field> level = fields;
    for (String name : names) {
      int position = FieldMatching.match(List.of(new Field(name, SimpleType.NULL)), level)[0];
      if (position < 0) {
        return null;
      }
      path.add(position);
      level = inside(level.get(position));
    }
    return new FileColumn(path);
  }

  /** The column, and each field on the way. It stops where the path leaves these fields. */
  public List<Field> along(List<Field> fields) {
    List<Field> along = new ArrayList<>();
    List<Field> level = fields;
    for (int i = 0; i < path.size() && path.get(i) < level.size(); i++) {
      along.add(level.get(path.get(i)));
      level = inside(along.get(i));
    }
    return along;
  }

  public boolean isIn(List<Field> fields) {
    return along(fields).size() == path.size();
  }

  public DataType type(List<Field> fields) {
    return along(fields).get(path.size() - 1).type();
  }

  private static List<Field> inside(Field field) {
    return field.type() instanceof StructType struct ? struct.fields() : List.of();
  }
}
