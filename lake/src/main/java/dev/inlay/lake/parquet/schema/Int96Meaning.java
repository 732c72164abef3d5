package dev.inlay.lake.parquet.schema;

import static dev.inlay.engine.type.Temporals.MICROS_PER_DAY;
import static dev.inlay.engine.type.Temporals.NANOS_PER_DAY;
import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.bytes.ByteCursor;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The retired timestamp of Impala, Hive and Spark: nanoseconds of the day, then a Julian day. */
enum Int96Meaning implements Meaning {
  INSTANCE;

  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private static final long SAFE_DAYS = Long.MAX_VALUE / NANOS_PER_DAY - 1;

  @Override
  public DataType type() {
    return TimestampType.NANOS;
  }

  @Override
  public Vector interpret(Vector stored) {
    BytesVector bytes = (BytesVector) stored;
    long[] values = new long[bytes.size()];
    for (int i = 0; i < values.length; i++) {
      long days = days(bytes, i);
      long nanos = nanos(bytes, i);
      if (Math.abs(days) > SAFE_DAYS || nanos < -NANOS_PER_DAY || nanos > NANOS_PER_DAY) {
        return wide(bytes);
      }
      values[i] = days * NANOS_PER_DAY + nanos;
    }
    return new LongVector(values, null, values.length);
  }

  private static Vector wide(BytesVector bytes) {
    BigInteger[] values = new BigInteger[bytes.size()];
    for (int i = 0; i < values.length; i++) {
      long days = days(bytes, i);
      long nanos = nanos(bytes, i);
      if (isSparkOverflow(days, nanos)) {
        // Spark's sum of microseconds overflows near the year 290,000. The same overflow undoes it.
        values[i] =
            BigInteger.valueOf(days * MICROS_PER_DAY + nanos / 1000)
                .multiply(BigInteger.valueOf(1000));
      } else {
        values[i] =
            BigInteger.valueOf(days)
                .multiply(BigInteger.valueOf(NANOS_PER_DAY))
                .add(BigInteger.valueOf(nanos));
      }
    }
    return new WideVector(values, values.length).narrow();
  }

  private static long nanos(BytesVector bytes, int row) {
    return ByteCursor.longAt(bytes.data(), bytes.starts()[row]);
  }

  private static long days(BytesVector bytes, int row) {
    return ByteCursor.intAt(bytes.data(), bytes.starts()[row] + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
  }

  @Override
  public Vector store(Vector values) {
    BytesBuilder stored = new BytesBuilder();
    ByteBuffer value =
        ByteBuffer.allocate(Long.BYTES + Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < values.size(); i++) {
      long days;
      long nanos;
      if (values instanceof LongVector longs) {
        days = Math.floorDiv(longs.values()[i], NANOS_PER_DAY);
        nanos = Math.floorMod(longs.values()[i], NANOS_PER_DAY);
      } else {
        BigInteger wide = requireNonNull(((WideVector) values).values()[i]);
        BigInteger ofDay = wide.mod(BigInteger.valueOf(NANOS_PER_DAY));
        days = wide.subtract(ofDay).divide(BigInteger.valueOf(NANOS_PER_DAY)).longValueExact();
        nanos = ofDay.longValue();
      }
      if (isSparkOverflow(days, nanos)) {
        throw new ArithmeticException();
      }
      value.putLong(0, nanos).putInt(Long.BYTES, Math.toIntExact(days + JULIAN_DAY_OF_EPOCH));
      stored.append(value.array(), 0, value.capacity());
    }
    return stored.build();
  }

  private static boolean isSparkOverflow(long days, long nanos) {
    return nanos <= 0
        && days < Long.MIN_VALUE / MICROS_PER_DAY
        && days + JULIAN_DAY_OF_EPOCH >= Long.MIN_VALUE / MICROS_PER_DAY;
  }

  @Override
  public @Nullable List<Object> storedForms(Object value) {
    return null;
  }

  @Override
  public Order order() {
    return Order.UNDEFINED;
  }
}
