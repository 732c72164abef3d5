package dev.inlay.connector.avro;

import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds structs. Only the wanted fields have a decoder, and the others are skipped. */
abstract class FieldsDecoder extends Decoder {
  private final Shape[] shapes;
  private final @Nullable Decoder[] fields;

  FieldsDecoder(Shape[] shapes, Projection wanted, Claims claims) {
    super(claims);
    this.shapes = shapes;
    this.fields = new Decoder[shapes.length];
    for (int field = 0; field < shapes.length; field++) {
      Projection part = wanted.field(field);
      fields[field] = part == null ? null : shapes[field].decoder(part, claims);
    }
  }

  final void readField(int field, Input in) {
    Decoder decoder = fields[field];
    if (decoder == null) {
      shapes[field].skip(in);
    } else {
      decoder.read(in);
    }
  }

  final void addNullField(int field) {
    Decoder decoder = fields[field];
    if (decoder != null) {
      decoder.addNull();
    }
  }

  @Override
  final void addNull() {
    super.addNull();
    for (int field = 0; field < fields.length; field++) {
      addNullField(field);
    }
  }

  @Override
  final void resize(int rows) {}

  @Override
  final Vector build() {
    Vector unwanted = Nothing.vector(size());
    List<Vector> vectors = new ArrayList<>(fields.length);
    for (Decoder field : fields) {
      vectors.add(field == null ? unwanted : field.build());
    }
    return new StructVector(vectors, nulls(), size());
  }
}
