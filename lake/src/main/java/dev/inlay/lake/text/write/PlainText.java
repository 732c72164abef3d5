package dev.inlay.lake.text.write;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** Spells values as {@link ValueText} does. Everyday ones go straight from vector to bytes. */
final class PlainText {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long[] POWERS = LongStream.iterate(1, n -> n * 10).limit(19).toArray();

  /** No two decimals of so many digits are the same double. */
  private static final int DISTINCT_DIGITS = 15;

  private PlainText() {}

  /** For the rows of a flat vector that are not NULL. */
  static Appender of(Vector vector, DataType type, ZoneId zone) {
    Appender general =
        (row, out) -> write(ValueText.format(requireNonNull(vector.get(row)), type, zone), out);
    if (vector instanceof BytesVector text && type == SimpleType.VARCHAR) {
      return (row, out) -> out.write(text.data(), text.starts()[row], text.length(row));
    }
    if (vector instanceof DoubleVector numbers) {
      return floating(numbers.values(), type == SimpleType.REAL, general);
    }
    return vector instanceof LongVector exact
        ? exact(exact.values(), type, zone, general)
        : general;
  }

  static void write(String text, ByteSink out) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.write(bytes, 0, bytes.length);
  }

  private static Appender exact(long[] values, DataType type, ZoneId zone, Appender general) {
    if (type == SimpleType.BOOLEAN) {
      return (row, out) -> ascii(values[row] != 0 ? "true" : "false", out);
    }
    if (type == SimpleType.TIME) {
      return (row, out) -> clock(values[row], out);
    }
    if (type instanceof TimestampType timestamp) {
      return timestamps(values, timestamp, zone.getRules(), general);
    }
    if (type == SimpleType.DATE) {
      return (row, out) -> {
        if (values[row] < FIRST_DAY || values[row] > LAST_DAY) {
          general.append(row, out);
        } else {
          date(values[row], out);
        }
      };
    }
    if (!Types.isExactNumber(type) || Types.scale(type) >= POWERS.length) {
      return general;
    }
    int scale = Types.scale(type);
    return (row, out) -> {
      if (values[row] == Long.MIN_VALUE) {
        general.append(row, out);
      } else {
        decimal(values[row], scale, out);
      }
    };
  }

  private static Appender floating(double[] values, boolean real, Appender general) {
    StringBuilder text = new StringBuilder();
    return (row, out) -> {
      double value = values[row];
      double size = Math.abs(value);
      if (!real && shortDecimal(value, out)) {
        return;
      }
      if (size == 0 || (size >= 1e-3 && size < 1e7)) { // Here Java writes no exponent either.
        text.setLength(0);
        ascii(real ? text.append((float) value) : text.append(value), out);
      } else {
        general.append(row, out);
      }
    };
  }

  /** Writes a double if few digits spell it. Division rounds as parsing does, which proves them. */
  private static boolean shortDecimal(double value, ByteSink out) {
    double size = Math.abs(value);
    if (!(size >= 1e-3 && size < POWERS[DISTINCT_DIGITS - 1])) {
      return false;
    }
    int scale = DISTINCT_DIGITS - length((long) size);
    long unscaled = Math.round(value * (double) POWERS[scale]);
    if ((double) unscaled / (double) POWERS[scale] != value) {
      return false;
    }
    for (; scale > 1 && unscaled % 10 == 0; scale--) {
      unscaled /= 10;
    }
    decimal(unscaled, scale, out);
    return true;
  }

  private static Appender timestamps(
      long[] values, TimestampType type, ZoneRules rules, Appender general) {
    long perSecond = type.unitsPerSecond();
    long nanosPerUnit = Temporals.nanosPerUnit(type);
    Map<ZoneOffset, String> offsets = new HashMap<>();
    return (row, out) -> {
      long second = Math.floorDiv(values[row], perSecond);
      long day = Math.floorDiv(second, Temporals.SECONDS_PER_DAY);
      if (day <= FIRST_DAY || day >= LAST_DAY) {
        general.append(row, out);
        return;
      }
      ZoneOffset offset =
          type.zoned() ? rules.getOffset(Instant.ofEpochSecond(second)) : ZoneOffset.UTC;
      long local = second + offset.getTotalSeconds();
      date(Math.floorDiv(local, Temporals.SECONDS_PER_DAY), out);
      out.write(' ');
      clock(
          Math.floorMod(local, Temporals.SECONDS_PER_DAY) * Temporals.NANOS_PER_SECOND
              + Math.floorMod(values[row], perSecond) * nanosPerUnit,
          out);
      if (type.zoned()) {
        ascii(offsets.computeIfAbsent(offset, ValueText::offset), out);
      }
    };
  }

  private static void date(long day, ByteSink out) {
    LocalDate date = LocalDate.ofEpochDay(day);
    digits(date.getYear(), 4, out);
    out.write('-');
    digits(date.getMonthValue(), 2, out);
    out.write('-');
    digits(date.getDayOfMonth(), 2, out);
  }

  private static void clock(long nanos, ByteSink out) {
    long seconds = nanos / Temporals.NANOS_PER_SECOND;
    digits(seconds / 3600, 2, out);
    out.write(':');
    digits(seconds / 60 % 60, 2, out);
    out.write(':');
    digits(seconds % 60, 2, out);
    long fraction = nanos % Temporals.NANOS_PER_SECOND;
    if (fraction != 0) {
      int count = 9;
      for (; fraction % 10 == 0; count--) {
        fraction /= 10;
      }
      out.write('.');
      digits(fraction, count, out);
    }
  }

  private static void decimal(long unscaled, int scale, ByteSink out) {
    if (unscaled < 0) {
      out.write('-');
    }
    long size = Math.abs(unscaled);
    long whole = scale == 0 ? size : size / POWERS[scale];
    digits(whole, length(whole), out);
    if (scale > 0) {
      out.write('.');
      digits(size, scale, out);
    }
  }

  private static int length(long number) {
    int count = 1;
    while (count < POWERS.length && number >= POWERS[count]) {
      count++;
    }
    return count;
  }

  /** The last so many digits of a number that is not negative. */
  private static void digits(long number, int count, ByteSink out) {
    byte[] data = out.room(count);
    int start = out.size();
    long rest = number;
    for (int at = start + count - 1; at >= start; at--, rest /= 10) {
      data[at] = (byte) ('0' + rest % 10);
    }
    out.resize(start + count);
  }

  static void ascii(CharSequence text, ByteSink out) {
    for (int i = 0; i < text.length(); i++) {
      out.write(text.charAt(i));
    }
  }
}
