package dev.inlay.lake.text.value;

import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads numbers, without making a string of those that have few digits and no exponent. */
final class Numbers {
  private static final int MAX_DIGITS = 18;
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> 10 * power).limit(MAX_DIGITS + 1).toArray();

  private final byte[] data;

  /** Of the number that was read last, the digits after the point and all of them. */
  private int scale;

  private int digits;

  private Numbers(byte[] data) {
    this.data = data;
  }

  static Vector exact(BytesVector texts, DataType type) {
    Numbers reader = new Numbers(texts.data());
    int wantedScale = Types.scale(type);
    long most = Types.maximum(type).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    long[] values = new long[texts.size()];
    for (int row = 0; row < values.length; row++) {
      if (!texts.isNull(row)) {
        long unscaled = reader.read(texts.starts()[row], texts.ends()[row]);
        int missing = wantedScale - reader.scale;
        if (unscaled != NOT_PLAIN
            && missing >= 0
            && reader.digits + missing <= MAX_DIGITS
            && Math.abs(unscaled * POWERS[missing]) <= most) {
          values[row] = unscaled * POWERS[missing];
        } else if (Boxed.parse(texts, row, type, text -> exact(text, type)) instanceof Long rare) {
          values[row] = rare;
        } else {
          return Boxed.convert(texts, type, text -> exact(text, type));
        }
      }
    }
    return new LongVector(values, texts.nulls(), values.length);
  }

  static Vector floating(BytesVector texts, DataType type) {
    Numbers reader = new Numbers(texts.data());
    boolean real = type == SimpleType.REAL;
    double[] values = new double[texts.size()];
    for (int row = 0; row < values.length; row++) {
      if (!texts.isNull(row)) {
        long unscaled = reader.read(texts.starts()[row], texts.ends()[row]);
        if (unscaled != NOT_PLAIN && Math.abs(unscaled) <= 1L << 53 && !real) {
          // Both are exact as doubles, so the quotient is correctly rounded.
          double size = (double) Math.abs(unscaled) / POWERS[reader.scale];
          values[row] = texts.data()[texts.starts()[row]] == '-' ? -size : size;
        } else {
          values[row] =
              (Double)
                  Boxed.parse(
                      texts, row, type, text -> ValueParser.parse(text, type, ZoneOffset.UTC));
        }
      }
    }
    return new DoubleVector(values, texts.nulls(), values.length);
  }

  private long read(int from, int to) {
    boolean negative = from < to && data[from] == '-';
    int first = negative ? from + 1 : from;
    int point = -1;
    long value = 0;
    for (int at = first; at < to; at++) {
      int digit = data[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = 10 * value + digit;
      } else if (data[at] == '.' && point < 0) {
        point = at;
      } else {
        return NOT_PLAIN;
      }
    }
    scale = point < 0 ? 0 : to - point - 1;
    digits = to - first - (point < 0 ? 0 : 1);
    if (digits == 0 || digits > MAX_DIGITS) {
      return NOT_PLAIN;
    }
    return negative ? -value : value;
  }

  private static @Nullable Object exact(String text, DataType type) {
    BigDecimal number = ValueParser.decimal(text);
    if (number == null) {
      return null;
    }
    BigInteger unscaled =
        number.setScale(Types.scale(type), RoundingMode.UNNECESSARY).unscaledValue();
    return unscaled.compareTo(Types.minimum(type)) < 0
            || unscaled.compareTo(Types.maximum(type)) > 0
        ? null
        : Values.exact(unscaled);
  }
}
