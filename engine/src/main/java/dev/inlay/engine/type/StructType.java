package dev.inlay.engine.type;

import java.util.List;
import java.util.stream.Collectors;

/** Named fields, in order. */
public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = List.copyOf(fields);
  }

  /** The position of the field with this name, where an exact spelling wins, or -1. */
  public int indexOf(String name) {
    int found = -1;
    for (int i = fields.size() - 1; i >= 0; i--) {
      if (fields.get(i).name().equals(name)) {
        return i;
      }
      found = fields.get(i).name().equalsIgnoreCase(name) ? i : found;
    }
    return found;
  }

  /**
   * Which field here stands for a field of another struct of the same size: the one with its name
   * if every name is here, else the one in its place.
   */
  public int positionOf(StructType other, int field) {
    boolean byName = other.fields.stream().allMatch(each -> indexOf(each.name()) >= 0);
    return byName ? indexOf(other.fields.get(field).name()) : field;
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
