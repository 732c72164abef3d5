package dev.inlay.connector.avro;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;

/** Values that say nothing: nulls, and records without fields. */
enum Nothing implements Shape {
  INSTANCE;

  /** Stands for a field that nobody reads. */
  static Vector vector(int size) {
    return ConstantVector.of(SimpleType.NULL, null, size);
  }

  @Override
  public DataType type() {
    return SimpleType.NULL;
  }

  @Override
  public boolean isWeightless() {
    return true;
  }

  @Override
  public void skip(Input in) {}

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    return new Decoder(claims) {
      @Override
      void read(Input in) {
        addNull();
      }

      @Override
      void resize(int rows) {}

      @Override
      Vector build() {
        return vector(size());
      }
    };
  }
}
