package dev.inlay.connector.orc;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.bytes.Allowance;
import java.io.IOException;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/** Lists, and maps as lists of their entries. */
final class ListDecoder extends Decoder {
  /** More elements than this are decoded in steps, so that a false length costs no memory. */
  private static final int STEP = 1 << 16;

  private final Lengths lengths;
  private final Decoder elements;
  private final DataType elementType;
  private final Allowance memory;

  ListDecoder(ColumnStreams streams, Decoder elements, DataType elementType) throws IOException {
    super(streams.present());
    this.lengths = new Lengths(streams.integers(Kind.LENGTH, false));
    this.elements = elements;
    this.elementType = elementType;
    this.memory = streams.memory();
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    int[] offsets = lengths.offsets(count, nulls, elements::skip);
    return new ListVector(offsets, readElements(offsets[count]), nulls, count);
  }

  @Override
  void skipValues(long count) throws IOException {
    elements.skip(lengths.sum(count));
  }

  private Vector readElements(int count) throws IOException {
    if (count <= STEP) {
      return elements.read(count, null);
    }
    VectorBuilder all = VectorBuilder.of(elementType);
    while (all.size() < count) {
      all.appendAll(elements.read(Math.min(STEP, count - all.size()), null));
      // Growing holds the old arrays beside the new ones.
      memory.check(2 * all.build().retainedBytes(), "A batch of its lists");
    }
    return all.build();
  }
}
