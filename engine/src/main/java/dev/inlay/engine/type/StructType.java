package dev.inlay.engine.type;

import java.util.List;
import java.util.stream.Collectors;

/** Named fields, in order. */
public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = List.copyOf(fields);
  }

  /** The position of the first field with this name, where an exact spelling wins, or -1. */
  public int indexOf(String name) {
    int found = -1;
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name)) {
        return i;
      }
      found = found < 0 && fields.get(i).name().equalsIgnoreCase(name) ? i : found;
    }
    return found;
  }

  /**
   * Which field here stands for a field of another struct of the same size: the one with its name
   * if the names pair off, else the one in its place.
   */
  public int positionOf(StructType other, int field) {
    boolean byName =
        other.fields.stream()
                .map(each -> indexOf(each.name()))
                .filter(index -> index >= 0)
                .distinct()
                .count()
            == fields.size();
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
