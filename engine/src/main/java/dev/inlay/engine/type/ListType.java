package dev.inlay.engine.type;

/** Any number of values of one type, in order. */
public record ListType(DataType element) implements DataType {
  @Override
  public Representation representation() {
    return Representation.LIST;
  }

  @Override
  public String toString() {
    return element + "[]";
  }
}
