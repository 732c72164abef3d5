package dev.inlay.engine.source;

import dev.inlay.engine.type.DataType;
import java.util.List;

/**
 * A column of a table, or a field reached from one through structs.
 *
 * @param path the column's position in the table, then each field's position in its struct
 * @param name for plans and messages, such as {@code address.city}
 * @param type the table's. For a table of a lake, its structs may lack the fields that are not
 *     needed
 */
public record ScanColumn(List<Integer> path, String name, DataType type) {
  public ScanColumn {
    path = List.copyOf(path);
  }
}
