package dev.inlay.connector.avro;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Interval;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import java.math.BigInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The logical types that are stored as bytes. A NULL row has none. */
final class Meanings {
  static final int UUID_BYTES = 16;
  static final int DURATION_BYTES = 12;

  private Meanings() {}

  /** Two's complement, high byte first. */
  static Vector decimals(BytesVector stored) {
    byte[] data = stored.data();
    long[] values = new long[stored.size()];
    for (int row = 0; row < values.length; row++) {
      int end = stored.ends()[row];
      int at = stored.starts()[row];
      long value = at < end ? data[at++] : 0;
      for (; at < end; at++) {
        if (value << Byte.SIZE >> Byte.SIZE != value) {
          return wideDecimals(stored);
        }
        value = value << Byte.SIZE | (data[at] & 0xFF);
      }
      values[row] = value;
    }
    return new LongVector(values, stored.nulls(), values.length);
  }

  private static Vector wideDecimals(BytesVector stored) {
    return boxed(
        stored,
        row -> {
          // Arithmetic on a value of megabytes would take minutes.
          Malformed.require(
              stored.length(row) <= DecimalType.MAX_PRECISION, "a decimal has too many digits");
          return stored.length(row) == 0
              ? BigInteger.ZERO
              : new BigInteger(stored.data(), stored.starts()[row], stored.length(row));
        });
  }

  /** Months, days and milliseconds, each unsigned. */
  static Vector durations(BytesVector stored) {
    return boxed(
        stored,
        row -> {
          Interval interval =
              new Interval(part(stored, row, 0), part(stored, row, 1), 1000 * part(stored, row, 2));
          try {
            return Values.toBigInteger(interval.boxed(SimpleType.INTERVAL));
          } catch (ArithmeticException e) {
            throw new InlayException(
                ErrorCode.UNSUPPORTED, "a duration is longer than 292,000 years", e);
          }
        });
  }

  private static long part(BytesVector stored, int row, int part) {
    int at = stored.starts()[row] + part * Integer.BYTES;
    return Integer.toUnsignedLong(ByteCursor.intAt(stored.data(), at));
  }

  private static Vector boxed(BytesVector stored, IntFunction<BigInteger> value) {
    @Nullable BigInteger[] values = new BigInteger[stored.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = stored.isNull(row) ? null : value.apply(row);
    }
    return new WideVector(values, values.length).narrow();
  }

  /** Hexadecimal digits, with or without hyphens. */
  static Vector uuids(BytesVector text) {
    BytesBuilder uuids = new BytesBuilder();
    byte[] uuid = new byte[UUID_BYTES];
    for (int row = 0; row < text.size(); row++) {
      if (text.isNull(row)) {
        uuids.appendNull();
        continue;
      }
      int digits = 0;
      for (int at = text.starts()[row]; at < text.ends()[row]; at++) {
        if (text.data()[at] != '-') {
          int digit = Character.digit(text.data()[at] & 0xFF, 16);
          Malformed.require(digit >= 0 && digits < 2 * UUID_BYTES, "a uuid is not one");
          uuid[digits / 2] = (byte) (uuid[digits / 2] << 4 | digit);
          digits++;
        }
      }
      Malformed.require(digits == 2 * UUID_BYTES, "a uuid is too short");
      uuids.append(uuid, 0, UUID_BYTES);
    }
    return uuids.build();
  }
}
