package dev.inlay.lake.text.value;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@code 2020-03-04}, with any time and offset after it. One thread uses it at a time. */
public final class IsoMoment {
  private static final int DATE_LENGTH = 10;
  private static final int NANO_DIGITS = 9;

  private byte[] data = {};
  private int at;
  private int end;

  private long day;
  private boolean hasTime;
  private int second;
  private int nano;
  private boolean hasOffset;

  /** The narrowest type that keeps all of the text, or null if it spells no date. */
  public @Nullable DataType typeOf(byte[] text, int from, int to) {
    if (!read(text, from, to)) {
      return null;
    }
    return hasTime ? TimestampType.of(nano % 1000 == 0 ? 6 : 9, hasOffset) : SimpleType.DATE;
  }

  static Vector convert(BytesVector texts, DataType type, Respelling rare) {
    IsoMoment moment = new IsoMoment();
    Function<String, @Nullable Object> parser = rare.then(parser(type));
    long[] values = new long[texts.size()];
    for (int row = 0; row < values.length; row++) {
      if (texts.isNull(row)) {
        continue;
      }
      if (!moment.read(texts.data(), texts.starts()[row], texts.ends()[row])
          && !moment.read(rare.plain(texts.text(row)))) {
        return Boxed.convert(texts, type, parser);
      }
      if (!moment.fits(type)) {
        throw new Unfit(texts, row, type);
      }
      try {
        values[row] = moment.count(type);
      } catch (ArithmeticException beyondLongs) {
        return Boxed.convert(texts, type, parser);
      }
    }
    return new LongVector(values, texts.nulls(), values.length);
  }

  /** CAST knows more spellings, but would drop a time from a date, and digits from a time. */
  static Function<String, @Nullable Object> parser(DataType type) {
    IsoMoment moment = new IsoMoment();
    Function<String, @Nullable Object> cast =
        Boxed.asCast(
            type instanceof TimestampType time ? TimestampType.of(time.precision(), true) : type);
    return text -> {
      boolean fits =
          moment.read(text.strip())
              ? moment.fits(type)
              : type != SimpleType.DATE || !text.contains(":");
      return fits ? cast.apply(text) : null;
    };
  }

  private boolean read(@Nullable String text) {
    byte[] bytes = Bytes.utf8(Objects.requireNonNullElse(text, "")).array();
    return read(bytes, 0, bytes.length);
  }

  private boolean fits(DataType type) {
    return type instanceof TimestampType timestamp
        ? nano % Temporals.nanosPerUnit(timestamp) == 0
        : second == 0 && nano == 0;
  }

  private long count(DataType type) {
    return type instanceof TimestampType timestamp
        ? Math.addExact(
            Math.multiplyExact(
                day * Temporals.SECONDS_PER_DAY + second, timestamp.unitsPerSecond()),
            timestamp.precision() == NANO_DIGITS ? nano : nano / 1000)
        : day;
  }

  private boolean read(byte[] text, int from, int to) {
    if (to - from < DATE_LENGTH || text[from + 4] != '-' || text[from + 7] != '-') {
      return false;
    }
    data = text;
    end = to;
    int century = pair(from);
    int year = pair(from + 2);
    int month = pair(from + 5);
    int date = pair(from + 8);
    if ((century | year) < 0 || month < 1 || month > 12 || date < 1) {
      return false;
    }
    year += 100 * century;
    if (date > 28 && date > Month.of(month).length(Year.isLeap(year))) {
      return false;
    }
    day = LocalDate.of(year, month, date).toEpochDay();
    at = from + DATE_LENGTH;
    second = 0;
    nano = 0;
    hasOffset = false;
    hasTime = at < end;
    return !hasTime || ((skip('T') || skip(' ')) && readTime() && readOffset() && at == end);
  }

  private boolean readTime() {
    int hour = nextPair();
    int minute = skip(':') ? nextPair() : -1;
    boolean hasSeconds = skip(':');
    int seconds = hasSeconds ? nextPair() : 0;
    second = hour * 3600 + minute * 60 + seconds;
    return (hour | minute | seconds) >= 0
        && hour < 24
        && minute < 60
        && seconds < 60
        && (!hasSeconds || !skip('.') || readFraction());
  }

  private boolean readFraction() {
    int first = at;
    for (; at < end && at - first < NANO_DIGITS && data[at] >= '0' && data[at] <= '9'; at++) {
      nano = 10 * nano + data[at] - '0';
    }
    for (int digits = at - first; digits < NANO_DIGITS; digits++) {
      nano *= 10;
    }
    return at > first;
  }

  private boolean readOffset() {
    hasOffset = at < end;
    if (!hasOffset || skip('Z')) {
      return true;
    }
    skip(' ');
    if (skip('U')) {
      return skip('T') && skip('C');
    }
    int sign = skip('-') ? -1 : skip('+') ? 1 : 0;
    int hours = nextPair();
    int minutes = skip(':') || at < end ? nextPair() : 0;
    second -= sign * (hours * 3600 + minutes * 60);
    return sign != 0 && (hours | minutes) >= 0 && hours <= 18 && minutes < 60;
  }

  private boolean skip(char wanted) {
    boolean found = at < end && data[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private int nextPair() {
    at += 2;
    return at <= end ? pair(at - 2) : -1;
  }

  /** Two digits, or -1. */
  private int pair(int from) {
    int tens = data[from] - '0';
    int ones = data[from + 1] - '0';
    return (tens | ones) < 0 || tens > 9 || ones > 9 ? -1 : 10 * tens + ones;
  }
}
