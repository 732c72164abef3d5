package dev.inlay.engine.vector;

import dev.inlay.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/** The single row of the flat vector {@code value}, repeated. */
public record ConstantVector(Vector value, int size) implements Vector {
  public static ConstantVector of(DataType type, @Nullable Object value, int size) {
    VectorBuilder builder = VectorBuilder.of(type);
    builder.appendValue(value);
    return new ConstantVector(builder.build(), size);
  }

  @Override
  public boolean isNull(int row) {
    return value.isNull(0);
  }

  @Override
  public boolean mayHaveNulls() {
    return value.isNull(0);
  }

  @Override
  public @Nullable Object get(int row) {
    return value.get(0);
  }

  @Override
  public ConstantVector take(int[] rows, int count) {
    return new ConstantVector(value, count);
  }

  @Override
  public Vector flatten() {
    return value.take(new int[size], size);
  }

  @Override
  public long retainedBytes() {
    return value.retainedBytes();
  }
}
