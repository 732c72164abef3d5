package dev.inlay.engine.type;

/** A column, or a field of a struct. The name is as stored, so it may be empty or repeated. */
public record Field(String name, DataType type) {
  @Override
  public String toString() {
    return name + " " + type;
  }
}
