package dev.inlay.connector.orc;

import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.impl.BitFieldReader;
import org.jspecify.annotations.Nullable;

/** Structs, which store only their NULLs. */
final class StructDecoder extends Decoder {
  private final List<Decoder> fields;

  StructDecoder(@Nullable BitFieldReader present, List<Decoder> fields) {
    super(present);
    this.fields = fields;
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    List<Vector> vectors = new ArrayList<>(fields.size());
    for (Decoder field : fields) {
      vectors.add(field.read(count, nulls));
    }
    return new StructVector(vectors, nulls, count);
  }

  @Override
  void skipValues(long count) throws IOException {
    for (Decoder field : fields) {
      field.skip(count);
    }
  }
}
