package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.Writer;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.impl.BitFieldReader;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.RunLengthByteReader;
import org.jspecify.annotations.Nullable;

/** Booleans, integers and dates. */
final class IntegerDecoder extends Decoder {
  private interface Next {
    long get() throws IOException;
  }

  private interface Skip {
    void pass(long count) throws IOException;
  }

  private final Next next;
  private final Skip skip;

  private IntegerDecoder(ColumnStreams streams, Next next, Skip skip) {
    super(streams.present());
    this.next = next;
    this.skip = skip;
  }

  static Decoder ofBits(ColumnStreams streams) {
    BitFieldReader bits = streams.bits(Kind.DATA);
    return new IntegerDecoder(streams, bits::next, bits::skip);
  }

  static Decoder ofBytes(ColumnStreams streams) {
    RunLengthByteReader bytes = streams.bytes(Kind.DATA);
    return new IntegerDecoder(streams, bytes::next, bytes::skip);
  }

  static Decoder of(ColumnStreams streams, DataType type) throws IOException {
    IntegerReader integers = streams.integers(Kind.DATA, true);
    long most = Types.maximum(type).longValue();
    return new IntegerDecoder(streams, () -> within(integers.next(), most), integers::skip);
  }

  static Decoder ofDates(ColumnStreams streams, Writer writer) throws IOException {
    IntegerReader days = streams.integers(Kind.DATA, true);
    return new IntegerDecoder(
        streams, () -> writer.gregorian(within(days.next(), Integer.MAX_VALUE)), days::skip);
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    long[] values = new long[count];
    for (int row = 0; row < count; row++) {
      if (!isNull(nulls, row)) {
        values[row] = next.get();
      }
    }
    return new LongVector(values, nulls, count);
  }

  @Override
  void skipValues(long count) throws IOException {
    skip.pass(count);
  }

  private static long within(long value, long most) {
    Malformed.require(value <= most && value >= ~most, "a number does not fit its type");
    return value;
  }
}
