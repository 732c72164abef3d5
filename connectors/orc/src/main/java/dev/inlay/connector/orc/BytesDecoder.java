package dev.inlay.connector.orc;

import dev.inlay.connector.orc.stream.StreamInput;
import dev.inlay.engine.vector.BytesVector;
import java.io.IOException;
import java.util.Arrays;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.impl.BitFieldReader;
import org.apache.orc.impl.IntegerReader;
import org.jspecify.annotations.Nullable;

/** Text and binary values that follow each other, with their lengths in another stream. */
final class BytesDecoder extends Decoder {
  private final StreamInput data;
  private final Lengths lengths;
  private final boolean padded;

  /** {@code padded} says that trailing spaces are not part of a value. */
  BytesDecoder(ColumnStreams streams, boolean padded) throws IOException {
    this(streams.present(), streams.raw(Kind.DATA), streams.integers(Kind.LENGTH, false), padded);
  }

  BytesDecoder(
      @Nullable BitFieldReader present, StreamInput data, IntegerReader lengths, boolean padded) {
    super(present);
    this.data = data;
    this.lengths = new Lengths(lengths);
    this.padded = padded;
  }

  @Override
  BytesVector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    int[] starts = lengths.offsets(count, nulls, data::pass);
    int[] ends = Arrays.copyOfRange(starts, 1, count + 1);
    byte[] bytes = data.take(starts[count]);
    for (int row = 0; padded && row < count; row++) {
      while (ends[row] > starts[row] && bytes[ends[row] - 1] == ' ') {
        ends[row]--;
      }
    }
    return new BytesVector(bytes, starts, ends, nulls, count);
  }

  @Override
  void skipValues(long count) throws IOException {
    data.pass(lengths.sum(count));
  }
}
