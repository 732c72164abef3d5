package dev.inlay.connector.orc;

import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.impl.RunLengthByteReader;
import org.jspecify.annotations.Nullable;

/** Unions, as structs of the choices, all but one NULL. If that is NULL too, so is the struct. */
final class UnionDecoder extends Decoder {
  private final RunLengthByteReader tags;
  private final List<Decoder> choices;

  UnionDecoder(ColumnStreams streams, List<Decoder> choices) {
    super(streams.present());
    this.tags = streams.bytes(Kind.DATA);
    this.choices = choices;
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    int[] chosen = new int[count];
    for (int row = 0; row < count; row++) {
      chosen[row] = isNull(nulls, row) ? -1 : nextTag();
    }
    List<Vector> fields = new ArrayList<>();

    for (int tag = 0; tag < choices.size(); tag++) {
      boolean[] absent = new boolean[count];
      for (int row = 0; row < count; row++) {
        absent[row] = chosen[row] != tag;
      }
      fields.add(choices.get(tag).read(count, absent));
    }
    boolean[] empty = new boolean[count];
    for (int row = 0; row < count; row++) {
      empty[row] = chosen[row] < 0 || fields.get(chosen[row]).isNull(row);
    }
    return new StructVector(fields, empty, count);
  }

  @Override
  void skipValues(long count) throws IOException {
    long[] counts = new long[choices.size()];
    for (long row = 0; row < count; row++) {
      counts[nextTag()]++;
    }
    for (int tag = 0; tag < counts.length; tag++) {
      choices.get(tag).skip(counts[tag]);
    }
  }

  private int nextTag() throws IOException {
    int tag = tags.next() & 0xFF;
    Malformed.require(tag < choices.size(), "a union's tag names none of its types");
    return tag;
  }
}
