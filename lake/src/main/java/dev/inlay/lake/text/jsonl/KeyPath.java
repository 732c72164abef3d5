package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.StructType;
import java.util.function.BiConsumer;

/**
 * Where in a record some values lie.
 *
 * @param column the record's own key
 * @param inside the steps below it, as in {@code .items[].price}. Brackets stand for the elements
 *     of a list and the values of a map
 */
record KeyPath(String column, String inside) {
  /** The record itself, which differs from its member with the empty key. */
  static final KeyPath RECORD = new KeyPath("", "(record)");

  boolean isRecord() {
    return equals(RECORD);
  }

  KeyPath member(String key) {
    return isRecord() ? new KeyPath(key, "") : new KeyPath(column, inside + "." + key);
  }

  KeyPath element() {
    return new KeyPath(column, inside + "[]");
  }

  /** The option that reads whatever lies here, ready to paste. */
  String remedy() {
    return "types = {'%s': '%s'}"
        .formatted(column.replace("'", "''"), inside.isEmpty() ? "VARCHAR" : "JSON");
  }

  /** Visits the types below this path that are not nested, apart from the keys of maps. */
  void forEachLeaf(DataType type, BiConsumer<KeyPath, DataType> visitor) {
    if (type instanceof StructType struct) {
      struct.fields().forEach(field -> member(field.name()).forEachLeaf(field.type(), visitor));
    } else if (type instanceof ListType list) {
      element().forEachLeaf(list.element(), visitor);
    } else if (type instanceof MapType map) {
      element().forEachLeaf(map.value(), visitor);
    } else {
      visitor.accept(this, type);
    }
  }

  @Override
  public String toString() {
    return column + inside;
  }
}
