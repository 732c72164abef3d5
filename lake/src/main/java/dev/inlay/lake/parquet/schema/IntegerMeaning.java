package dev.inlay.lake.parquet.schema;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.Scaling;
import java.math.BigInteger;
import java.util.List;

/**
 * A signed integer that counts {@code factor} of its type's units: a thousand, for milliseconds.
 */
record IntegerMeaning(DataType type, long factor) implements Meaning {
  @Override
  public Vector interpret(Vector stored) {
    Vector values = Scaling.multiply(stored, BigInteger.valueOf(factor));
    Malformed.require(
        type != SimpleType.TIME || values instanceof LongVector, "a time of day is centuries long");
    return values;
  }

  @Override
  public Vector store(Vector values) {
    if (factor == 1 && values instanceof LongVector) {
      return values;
    }
    long[] stored = new long[values.size()];
    for (int i = 0; i < stored.length; i++) {
      stored[i] =
          values instanceof LongVector longs && longs.values()[i] % factor == 0
              ? longs.values()[i] / factor
              : storeBoxed(requireNonNull(values.get(i)));
    }
    return new LongVector(stored, null, stored.length);
  }

  private long storeBoxed(Object value) {
    if (Scaling.divideExactly(value, BigInteger.valueOf(factor)) instanceof Long stored) {
      return stored;
    }
    throw new ArithmeticException();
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
