package dev.inlay.engine.type;

import java.util.List;

/** Keys with their values, stored as a list of {@link #entry} structs. */
public record MapType(DataType key, DataType value) implements DataType {
  public StructType entry() {
    return new StructType(List.of(new Field("key", key), new Field("value", value)));
  }

  @Override
  public Representation representation() {
    return Representation.LIST;
  }

  @Override
  public String toString() {
    return "MAP(" + key + ", " + value + ")";
  }
}
