package dev.inlay.lake.managed;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a managed table or a part of one, and how files know it.
 *
 * @param id what a file that has field ids knows it by, or {@link FieldIds#MISSING} to go by name
 * @param storedNames what any other file may call it. An exact spelling wins
 * @param parts a struct's fields, a list's element, or a map's key and value
 * @param initial its boxed value in a file that lacks it. Only a whole scalar column may have one
 */
public record MappedField(
    String name,
    DataType type,
    int id,
    List<String> storedNames,
    List<MappedField> parts,
    @Nullable Object initial) {
  public static List<Field> fields(List<MappedField> schema) {
    return schema.stream().map(field -> new Field(field.name(), field.type())).toList();
  }
}
