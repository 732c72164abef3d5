package dev.inlay.lake.parquet.schema;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.bytes.Malformed;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decimal as big-endian two's complement, in {@code width} bytes or, if that is zero, any number.
 */
record BinaryDecimalMeaning(DecimalType type, int width) implements Meaning {
  /** Beyond any precision. Arithmetic on a value of megabytes would take minutes. */
  private static final int MAX_BITS = Byte.SIZE * DecimalType.MAX_PRECISION;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  @Override
  public Vector interpret(Vector stored) {
    BytesVector bytes = (BytesVector) stored;
    byte[] data = bytes.data();
    long[] values = new long[bytes.size()];
    for (int i = 0; i < values.length; i++) {
      int start = bytes.starts()[i];
      int end = bytes.ends()[i];
      if (end - start < Long.BYTES) {
        values[i] = shortValue(data, start, end);
        continue;
      }
      values[i] = (long) WORD.get(data, end - Long.BYTES);
      byte sign = (byte) (values[i] >> 63);
      for (int at = start; at < end - Long.BYTES; at++) {
        if (data[at] != sign) {
          return wide(bytes);
        }
      }
    }
    return new LongVector(values, null, values.length);
  }

  private static long shortValue(byte[] data, int start, int end) {
    if (start < end && start <= data.length - Long.BYTES) {
      return (long) WORD.get(data, start) >> (Long.SIZE - Byte.SIZE * (end - start));
    }
    long value = start < end ? data[start] : 0;
    for (int at = start + 1; at < end; at++) {
      value = (value << Byte.SIZE) | (data[at] & 0xFF);
    }
    return value;
  }

  private static Vector wide(BytesVector bytes) {
    BigInteger[] values = new BigInteger[bytes.size()];
    for (int i = 0; i < values.length; i++) {
      int length = bytes.length(i);
      values[i] =
          length == 0 ? BigInteger.ZERO : new BigInteger(bytes.data(), bytes.starts()[i], length);
      Malformed.require(values[i].bitLength() <= MAX_BITS, "a decimal has too many digits");
    }
    return new WideVector(values, values.length);
  }

  @Override
  public Vector store(Vector values) {
    BytesBuilder stored = new BytesBuilder();
    if (values instanceof LongVector longs) {
      byte[] padded = new byte[Math.max(width, Long.BYTES)];
      for (int i = 0; i < longs.size(); i++) {
        long value = longs.values()[i];
        int shortest =
            (Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) / Byte.SIZE + 1;
        int length = storedLength(shortest);
        Arrays.fill(padded, 0, padded.length - Long.BYTES, (byte) (value >> 63));
        WORD.set(padded, padded.length - Long.BYTES, value);
        stored.append(padded, padded.length - length, length);
      }
    } else {
      for (int i = 0; i < values.size(); i++) {
        byte[] shortest = requireNonNull(((WideVector) values).values()[i]).toByteArray();
        byte[] padded = pad(shortest, storedLength(shortest.length));
        stored.append(padded, 0, padded.length);
      }
    }
    return stored.build();
  }

  private int storedLength(int shortest) {
    if (width > 0 && shortest > width) {
      throw new ArithmeticException();
    }
    return Math.max(width, shortest);
  }

  private static byte[] pad(byte[] shortest, int length) {
    byte[] padded = new byte[length];
    Arrays.fill(padded, (byte) (shortest[0] >> 7));
    System.arraycopy(shortest, 0, padded, length - shortest.length, shortest.length);
    return padded;
  }

  @Override
  public @Nullable List<Object> storedForms(Object value) {
    if (width == 0) {
      // A writer may use any number of leading sign bytes.
      return null;
    }
    byte[] shortest = Values.toBigInteger(value).toByteArray();
    return shortest.length > width ? List.of() : List.of(new Bytes(pad(shortest, width)));
  }

  @Override
  public Order order() {
    return Order.BINARY_NUMBER;
  }
}
