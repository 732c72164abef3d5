package dev.inlay.lake.parquet.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.Scaling;
import java.math.BigInteger;
import java.util.List;

/**
 * A signed integer that counts {@code factor} of its type's units: a thousand, for milliseconds.
 */
record IntegerMeaning(DataType type, long factor) implements Meaning {
  @Override
  public Vector interpret(Vector stored) {
    return Scaling.multiply(stored, BigInteger.valueOf(factor));
  }

  @Override
  public List<Object> storedForms(Object value) {
    return Scaling.divideExactly(value, BigInteger.valueOf(factor)) instanceof Long stored
        ? List.of(stored)
        : List.of();
  }

  @Override
  public Order order() {
    return Order.SIGNED;
  }
}
