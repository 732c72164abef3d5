package dev.inlay.engine.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a {@link StructVector}. */
final class StructBuilder extends VectorBuilder {
  private final List<VectorBuilder> fields;

  StructBuilder(List<VectorBuilder> fields) {
    this.fields = fields;
  }

  @Override
  void resize(int rows) {}

  @Override
  void copy(Vector flat, int row, int at) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).append(((StructVector) flat).fields().get(i), row);
    }
  }

  @Override
  void set(Object value, int at) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).appendValue(((List<?>) value).get(i));
    }
  }

  @Override
  void setNull(int at) {
    fields.forEach(VectorBuilder::appendNull);
  }

  @Override
  Vector finish(boolean @Nullable [] nullFlags, int rows) {
    return new StructVector(fields.stream().map(VectorBuilder::build).toList(), nullFlags, rows);
  }
}
