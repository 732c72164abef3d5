package dev.inlay.lake.testkit;

import dev.inlay.engine.type.DataType;
import java.util.Random;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** One way to store a SQL type in Parquet, written from the format's specification. */
public interface Shape {
  DataType type();

  Type declare(String name, Repetition repetition);

  /** A random boxed value that is not NULL. Edge values come often. */
  Object draw(Random random);

  void write(Object value, RecordConsumer out);

  /** Writes this as a field of a group. */
  default void writeField(String name, int index, Object value, RecordConsumer out) {
    if (value != null) {
      out.startField(name, index);
      write(value, out);
      out.endField(name, index);
    }
  }
}
