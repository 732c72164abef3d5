package dev.inlay.connector.orc;

import dev.inlay.connector.orc.stream.StreamInput;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.impl.IntegerReader;
import org.jspecify.annotations.Nullable;

/** Decimals: digits as a zigzag number of seven bits to the byte, and a scale for each value. */
final class DecimalDecoder extends Decoder {
  private static final int MORE = 0x80;
  private static final int BITS_PER_BYTE = 7;
  private static final int MAX_BITS = 133;
  private static final int MAX_SCALE = 76;
  private static final int LONG_DIGITS = 18;
  private static final String TOO_LARGE = "a decimal does not fit its type";

  private static final long[] POWERS_OF_TEN =
      IntStream.rangeClosed(0, LONG_DIGITS)
          .mapToLong(n -> Types.powerOfTen(n).longValue())
          .toArray();

  private final StreamInput digits;
  private final IntegerReader scales;
  private final DecimalType type;
  private final BigInteger most;

  DecimalDecoder(ColumnStreams streams, DecimalType type) throws IOException {
    super(streams.present());
    this.digits = streams.raw(Kind.DATA);
    this.scales = streams.integers(Kind.SECONDARY, true);
    this.type = type;
    this.most = Types.maximum(type);
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    ExactValues values = new ExactValues(count, nulls);
    for (int row = 0; row < count; row++) {
      if (!isNull(nulls, row)) {
        readInto(values, row);
      }
    }
    return values.build();
  }

  @Override
  void skipValues(long count) throws IOException {
    for (long left = count; left > 0; ) {
      left -= digits.read() < MORE ? 1 : 0;
    }
    scales.skip(count);
  }

  private void readInto(ExactValues values, int row) throws IOException {
    long scale = scales.next();
    Malformed.require(scale >= -MAX_SCALE && scale <= MAX_SCALE, "a decimal's scale is impossible");
    long zigzag = 0;
    int shift = 0;
    int last = MORE;
    for (; last >= MORE && shift < Long.SIZE - BITS_PER_BYTE; shift += BITS_PER_BYTE) {
      last = digits.read();
      zigzag |= (long) (last & ~MORE) << shift;
    }
    long small = (zigzag >>> 1) ^ -(zigzag & 1);
    // Java's writer drops trailing zeros, so many values lack some of the type's scale.
    int missing = type.scale() - (int) scale;
    int room = Math.min(type.precision(), LONG_DIGITS) - missing;
    if (last < MORE && missing >= 0 && room >= 0 && Math.abs(small) < POWERS_OF_TEN[room]) {
      values.set(row, small * POWERS_OF_TEN[missing]);
      return;
    }
    BigInteger large = last < MORE ? BigInteger.valueOf(small) : readRest(zigzag, shift);
    BigInteger unscaled =
        new BigDecimal(large, (int) scale)
            .setScale(type.scale(), RoundingMode.HALF_UP)
            .unscaledValue();
    Malformed.require(unscaled.abs().compareTo(most) <= 0, TOO_LARGE);
    values.set(row, unscaled);
  }

  private BigInteger readRest(long lowBits, int from) {
    BigInteger zigzag = BigInteger.valueOf(lowBits);
    int last = MORE;
    for (int shift = from; last >= MORE; shift += BITS_PER_BYTE) {
      Malformed.require(shift <= MAX_BITS, TOO_LARGE);
      last = digits.read();
      zigzag = zigzag.or(BigInteger.valueOf(last & ~MORE).shiftLeft(shift));
    }
    return zigzag.testBit(0) ? zigzag.shiftRight(1).not() : zigzag.shiftRight(1);
  }
}
