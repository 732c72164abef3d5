package dev.inlay.engine.type;

import java.util.List;
import java.util.stream.Collectors;

/** Named fields, in order. */
public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = List.copyOf(fields);
  }

  @Override
  public Representation representation() {
    return Representation.STRUCT;
  }

  @Override
  public String toString() {
    return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "STRUCT(", ")"));
  }
}
