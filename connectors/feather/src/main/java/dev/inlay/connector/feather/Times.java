package dev.inlay.connector.feather;

import dev.inlay.connector.feather.Layout.Decoder;
import dev.inlay.connector.feather.Layout.Opener;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Interval;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.lake.bytes.Malformed;
import java.util.function.IntFunction;

/** Decoders of the dates, times and intervals that are more than a plain integer. */
final class Times {
  private static final long MILLIS_PER_DAY = 1000 * Temporals.SECONDS_PER_DAY;

  private Times() {}

  /** Integers that may be no further from zero than this. */
  static Opener within(Integers stored, long most) {
    return array ->
        (rows, nulls) -> {
          long[] values = stored.gather(array.buffer(0), rows);
          for (long value : values) {
            Malformed.require(value >= -most && value <= most, "a time is out of range");
          }
          return new LongVector(values, nulls, rows.length);
        };
  }

  static Decoder daysOfMillis(OpenArray array) {
    return (rows, nulls) -> {
      long[] days = Integers.INT64.gather(array.buffer(0), rows);
      for (int i = 0; i < days.length; i++) {
        days[i] = Math.floorDiv(days[i], MILLIS_PER_DAY);
        Malformed.require(days[i] == (int) days[i], "a date is out of range");
      }
      return new LongVector(days, nulls, rows.length);
    };
  }

  static Decoder daysAndMillis(OpenArray array) {
    return intervals(
        array,
        row -> {
          long parts = Integers.INT64.get(array.buffer(0), row);
          return new Interval(0, (int) parts, 1000 * (parts >> Integer.SIZE));
        });
  }

  static Decoder monthsDaysAndNanos(OpenArray array) {
    return intervals(
        array,
        row -> {
          long calendar = Integers.INT64.get(array.buffer(0), 2L * row);
          long nanos = Integers.INT64.get(array.buffer(0), 2L * row + 1);
          if (nanos % 1000 != 0) {
            throw new InlayException(
                ErrorCode.UNSUPPORTED,
                "an interval has nanoseconds, and INTERVAL keeps microseconds");
          }
          return new Interval((int) calendar, calendar >> Integer.SIZE, nanos / 1000);
        });
  }

  private static Decoder intervals(OpenArray array, IntFunction<Interval> ofRow) {
    return (rows, nulls) -> {
      try {
        return Numbers.boxed(
            array, rows, row -> Values.toBigInteger(ofRow.apply(row).boxed(SimpleType.INTERVAL)));
      } catch (ArithmeticException e) {
        throw new InlayException(
            ErrorCode.UNSUPPORTED, "an interval is longer than 292,000 years", e);
      }
    };
  }
}
