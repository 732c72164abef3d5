package dev.inlay.lake.testkit;

import dev.inlay.engine.type.Field;
import java.util.Random;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** A column, or a part of a nested value. It is required if it is never NULL. */
public record Member(String name, Shape shape, double nullShare) {
  Type declare() {
    return shape.declare(name, nullShare > 0 ? Repetition.OPTIONAL : Repetition.REQUIRED);
  }

  Object draw(Random random) {
    return random.nextDouble() < nullShare ? null : shape.draw(random);
  }

  Field field() {
    return new Field(name, shape.type());
  }
}
