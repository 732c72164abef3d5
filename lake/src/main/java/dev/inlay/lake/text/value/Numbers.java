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
import dev.inlay.lake.bytes.ByteCursor;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads numbers, without making a string of those that have few digits and no exponent. */
final class Numbers {
  /** In place of a decimal mark that is not known yet. */
  static final int NO_POINT = 256;

  private static final long NOT_PLAIN = Long.MIN_VALUE;

  private static final int MAX_DIGITS = 18;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> 10 * power).limit(MAX_DIGITS + 1).toArray();

  /** Those that a double holds exactly. */
  private static final double[] DOUBLE_POWERS =
      DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();

  private static final double MARGIN = 0x1p-40;

  private final BytesVector texts;
  private final DataType type;
  private final int point;
  private final Respelling rare;

  /** Of the number that was read last, the digits after the point, and all but leading zeros. */
  private int scale;

  private int digits;

  /** A whole part with a leading zero counts as rare, since it may be a code. */
  Numbers(BytesVector texts, DataType type, int point, Respelling rare) {
    this.texts = texts;
    this.type = type;
    this.point = point;
    this.rare = rare;
  }

  Vector convert() {
    return Types.isFloating(type) ? floating() : exact();
  }

  private Vector exact() {
    Function<String, @Nullable Object> parser = rare.then(this::exact);
    int wantedScale = Types.scale(type);
    long most = Types.maximum(type).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    long[] values = new long[texts.size()];
    for (int row = 0; row < values.length; row++) {
      if (!texts.isNull(row)) {
        long unscaled = read(texts.starts()[row], texts.ends()[row]);
        int missing = wantedScale - scale;
        if (unscaled != NOT_PLAIN
            && missing >= 0
            && digits + missing <= MAX_DIGITS
            && Math.abs(unscaled * POWERS[missing]) <= most) {
          values[row] = unscaled * POWERS[missing];
        } else if (Boxed.parse(texts, row, type, parser) instanceof Long value) {
          values[row] = value;
        } else {
          return Boxed.convert(texts, type, parser);
        }
      }
    }
    return new LongVector(values, texts.nulls(), values.length);
  }

  private @Nullable Object exact(String text) {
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

  private Vector floating() {
    Function<String, @Nullable Object> parser = rare.then(Boxed.asCast(type));
    boolean real = type == SimpleType.REAL;
    double[] values = new double[texts.size()];
    for (int row = 0; row < values.length; row++) {
      if (!texts.isNull(row)) {
        int from = texts.starts()[row];
        long unscaled = real ? NOT_PLAIN : read(from, texts.ends()[row]);
        double size =
            unscaled == NOT_PLAIN || scale >= DOUBLE_POWERS.length
                ? Double.NaN
                : divide(Math.abs(unscaled), DOUBLE_POWERS[scale]);
        if (Double.isNaN(size)) {
          values[row] = (Double) Boxed.parse(texts, row, type, parser);
        } else {
          values[row] = texts.data()[from] == '-' ? -size : size;
        }
      }
    }
    return new DoubleVector(values, texts.nulls(), values.length);
  }

  /** The correctly rounded quotient, or NaN if it is too near the middle of two doubles to tell. */
  private static double divide(long dividend, double divisor) {
    double rounded = (double) dividend;
    double quotient = rounded / divisor;
    if (dividend <= 1L << 53) {
      return quotient;
    }
    // Both parts of the remainder are exact, so the correction is good to far within the margin.
    double remainder = Math.fma(-quotient, divisor, rounded) + (double) (dividend - (long) rounded);
    double correction = remainder / divisor;
    double result = quotient + correction * (1 - MARGIN);
    return result == quotient + correction * (1 + MARGIN) ? result : Double.NaN;
  }

  private long read(int from, int to) {
    byte[] data = texts.data();
    boolean negative = from < to && data[from] == '-';
    int first = negative ? from + 1 : from;
    int at = first;
    long value = 0;
    for (; at < to && isDigit(data[at]); at++) {
      value = 10 * value + (data[at] - '0');
    }
    digits = at - first;
    scale = 0;
    if (digits == 0 || (digits > 1 && data[first] == '0')) {
      return NOT_PLAIN;
    }
    if (at + 1 < to && data[at] == point) {
      scale = to - ++at;
      if (data[first] == '0') {
        digits = 0;
        while (at < to && data[at] == '0') {
          at++;
        }
      }
      digits += to - at;
      for (long eight;
          at + Long.BYTES <= to && (eight = eightDigits(data, at)) >= 0;
          at += Long.BYTES) {
        value = POWERS[Long.BYTES] * value + eight;
      }
      for (; at < to && isDigit(data[at]); at++) {
        value = 10 * value + (data[at] - '0');
      }
    }
    if (at < to || digits > MAX_DIGITS) {
      return NOT_PLAIN;
    }
    return negative ? -value : value;
  }

  /** Their value, or -1. Neighbours are joined into pairs, fours and the whole. */
  private static long eightDigits(byte[] data, int at) {
    long word = ByteCursor.longAt(data, at) - 0x3030303030303030L;
    if (((word | (word + 0x7676767676767676L)) & 0x8080808080808080L) != 0) {
      return -1;
    }
    word = (10 * word + (word >>> 8)) & 0x00FF00FF00FF00FFL;
    word = (100 * word + (word >>> 16)) & 0x0000FFFF0000FFFFL;
    return (10_000 * word + (word >>> 32)) & 0xFFFFFFFFL;
  }

  /** BIGINT or DOUBLE for a short number in its plain form that is no code, or else null. */
  static @Nullable DataType typeOf(byte[] text, int from, int to) {
    int first = from < to && text[from] == '-' ? from + 1 : from;
    int whole = endOfDigits(text, first, to);
    if (whole == first || whole - first > MAX_DIGITS || (whole > first + 1 && text[first] == '0')) {
      return null;
    }
    if (whole == to) {
      return SimpleType.BIGINT;
    }
    return text[whole] == '.' && endOfDigits(text, whole + 1, to) == to ? SimpleType.DOUBLE : null;
  }

  private static int endOfDigits(byte[] text, int from, int to) {
    int at = from;
    while (at < to && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(byte each) {
    return each >= '0' && each <= '9';
  }
}
