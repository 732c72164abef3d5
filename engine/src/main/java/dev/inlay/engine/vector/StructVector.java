package dev.inlay.engine.vector;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs. Every field has a row for each struct, and is NULL wherever the struct is. */
public record StructVector(List<Vector> fields, boolean @Nullable [] nulls, int size)
    implements Vector {
  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public boolean mayHaveNulls() {
    return nulls != null;
  }

  @Override
  public @Nullable List<@Nullable Object> get(int row) {
    if (isNull(row)) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (Vector field : fields) {
      values.add(field.get(row));
    }
    return values;
  }

  @Override
  public StructVector take(int[] rows, int count) {
    List<Vector> taken = fields.stream().map(field -> field.take(rows, count)).toList();
    return new StructVector(taken, Nulls.take(nulls, rows, count), count);
  }

  @Override
  public long retainedBytes() {
    return fields.stream().mapToLong(Vector::retainedBytes).sum() + Nulls.bytes(nulls);
  }
}
