package dev.inlay.lake.parquet.write;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column or a part of one, as a table format wants it stored.
 *
 * @param width the bytes of every value of a VARBINARY, or zero if they vary
 * @param parts a struct's fields, a list's element, or a map's key and value
 * @param fallback its boxed value in rows that come without it
 */
public record NumberedField(
    String name,
    DataType type,
    int id,
    boolean required,
    int width,
    List<NumberedField> parts,
    @Nullable Object fallback) {
  public static List<Field> fields(List<NumberedField> schema) {
    return schema.stream().map(field -> new Field(field.name(), field.type())).toList();
  }
}
