package dev.inlay.engine.type;

/** A SQL type. Every type holds NULL, and {@code toString} gives its name in SQL. */
public sealed interface DataType
    permits SimpleType, DecimalType, TimestampType, ListType, MapType, StructType {

  Representation representation();

  default boolean isNested() {
    return representation() == Representation.LIST || representation() == Representation.STRUCT;
  }
}
