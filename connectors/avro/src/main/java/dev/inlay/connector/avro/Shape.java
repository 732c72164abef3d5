package dev.inlay.connector.avro;

import dev.inlay.engine.type.DataType;
import dev.inlay.lake.bytes.Claims;

/** How the values of one schema are encoded, and what they become. Immutable. */
interface Shape {
  DataType type();

  /** Whether a value takes no bytes at all, as a null does. */
  default boolean isWeightless() {
    return false;
  }

  /** Moves past one value. */
  void skip(Input in);

  /** A decoder for one batch. */
  Decoder decoder(Projection wanted, Claims claims);
}
