package dev.inlay.connector.iceberg.write;

import dev.inlay.connector.iceberg.IcebergValues;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** Turns the engine's boxed values into those of Iceberg's library. */
final class Literals {
  private Literals() {}

  /** Null if the type has no such value: a time out of range, or text that is not UTF-8. */
  static @Nullable Object of(Type type, Object boxed) {
    return switch (type.typeId()) {
      case BOOLEAN -> (Long) boxed != 0;
      case FLOAT -> ((Double) boxed).floatValue();
      case DOUBLE -> boxed;
      default -> IcebergValues.unbox(type, boxed);
    };
  }
}
