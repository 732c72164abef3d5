package dev.inlay.engine.function.time;

import static dev.inlay.engine.type.SimpleType.VARCHAR;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one timestamp in C's notation. A field that the format lacks is that of 1900-01-01. */
public final class Strptime {
  /** Two-digit years from this one on belong to the 1900s, as in POSIX. */
  private static final int PIVOT_YEAR = 69;

  private final String text;
  private int at;
  private int year = 1900;
  private int month = 1;
  private int day = 1;
  private int dayOfYear;
  private int hour;
  private int minute;
  private int second;
  private int nanos;
  private @Nullable Boolean afternoon;
  private ZoneId zone = ZoneOffset.UTC;

  /** A format that has been checked, as {@link #of} makes it. */
  public record Format(String fields) {
    public static Format of(String notation) {
      return new Format(expand(notation));
    }

    public TimestampType type() {
      String withoutPercents = fields.replace("%%", "");
      return TimestampType.of(
          withoutPercents.contains("%n") ? 9 : 6,
          withoutPercents.contains("%z") || withoutPercents.contains("%Z"));
    }

    /** Text without a zone is in UTC. Text in another format raises a DateTimeException. */
    public Instant read(String text) {
      return new Strptime(text).read(fields);
    }
  }

  private Strptime(String text) {
    this.text = text.strip();
  }

  static Binding bind(CallSite call, boolean lenient) {
    call.expect(VARCHAR, VARCHAR);
    if (!call.isConstant(1)) {
      throw new InlayException(ErrorCode.UNSUPPORTED, "The format of strptime must be a constant");
    }
    String given = Objects.toString(call.constant(1), "");
    return bind(given, given, lenient);
  }

  /** {@code given} is the format as the user wrote it. */
  static Binding.Overload bind(String notation, String given, boolean lenient) {
    Format format = Format.of(notation);
    TimestampType type = format.type();
    return Binding.byRow(
        type,
        row -> {
          try {
            return Temporals.fromInstant(format.read(row.text(0)), type);
          } catch (DateTimeException e) {
            if (lenient) {
              return null;
            }
            throw new InlayException(
                ErrorCode.INVALID_DATETIME,
                "'" + row.text(0) + "' is not a timestamp in the format '" + given + "'",
                e);
          }
        });
  }

  /** Checks a format, and leaves only fields that are one letter and one value. */
  private static String expand(String format) {
    return Pattern.compile("%-?(.?)")
        .matcher(format.strip())
        .replaceAll(
            field ->
                switch (field.group(1)) {
                  case "c" -> "%Y-%m-%d %H:%M:%S";
                  case "x" -> "%Y-%m-%d";
                  case "X", "T" -> "%H:%M:%S";
                  default -> {
                    if (!field.group(1).matches("[YymdjHIMSpgfnaAbBzZ%]")) {
                      throw new InlayException(
                          ErrorCode.INVALID_ARGUMENT,
                          "strptime cannot read the field "
                              + field.group()
                              + " in '"
                              + format
                              + "'");
                    }
                    yield "%" + field.group(1);
                  }
                });
  }

  private Instant read(String format) {
    for (int i = 0; i < format.length(); i++) {
      char each = format.charAt(i);
      if (each == '%') {
        field(format.charAt(++i));
      } else if (!Character.isWhitespace(each)) {
        require(skip(each));
      } else if (i == 0 || !Character.isWhitespace(format.charAt(i - 1))) {
        require(!run(Character::isWhitespace, text.length()).isEmpty());
      }
    }
    require(at == text.length() && (afternoon == null || hour <= 12));
    LocalDate date =
        dayOfYear > 0 ? LocalDate.ofYearDay(year, dayOfYear) : LocalDate.of(year, month, day);
    int hourOfDay = afternoon == null ? hour : hour % 12 + (afternoon ? 12 : 0);
    return Temporals.resolve(date.atTime(hourOfDay, minute, second, nanos), zone);
  }

  private void field(char letter) {
    switch (letter) {
      case 'Y' -> year = number(4);
      case 'y' -> year = 1900 + PIVOT_YEAR + Math.floorMod(number(2) - PIVOT_YEAR, 100);
      case 'm' -> month = number(2);
      case 'd' -> day = number(2);
      case 'j' -> {
        dayOfYear = number(3);
        require(dayOfYear > 0);
      }
      case 'H' -> hour = number(2);
      case 'I' -> {
        hour = number(2);
        require(hour >= 1 && hour <= 12);
      }
      case 'M' -> minute = number(2);
      case 'S' -> second = number(2);
      case 'g' -> nanos = fraction(3);
      case 'f' -> nanos = fraction(6);
      case 'n' -> nanos = fraction(9);
      case 'p' -> {
        afternoon = skip("PM");
        require(afternoon || skip("AM"));
      }
      case 'a', 'A' -> name(DayOfWeek.values(), letter == 'a');
      case 'b', 'B' -> month = name(Month.values(), letter == 'b');
      case 'z' -> zone = offset();
      case 'Z' ->
          zone =
              ZoneId.of(
                  run(each -> !Character.isWhitespace(each), text.length()), ZoneId.SHORT_IDS);
      default -> require(skip('%'));
    }
  }

  private int number(int maxDigits) {
    String digits = run(each -> each >= '0' && each <= '9', maxDigits);
    require(!digits.isEmpty());
    return Integer.parseInt(digits);
  }

  private int fraction(int maxDigits) {
    int start = at;
    int digits = number(maxDigits);
    return digits * Types.powerOfTen(9 - (at - start)).intValue();
  }

  /** The position, from 1, of the name that comes next. */
  private int name(Enum<?>[] names, boolean abbreviated) {
    for (int i = 0; i < names.length; i++) {
      if (skip(abbreviated ? names[i].name().substring(0, 3) : names[i].name())) {
        return i + 1;
      }
    }
    throw new DateTimeException("Expected a name at character " + (at + 1));
  }

  private ZoneOffset offset() {
    return skip('Z')
        ? ZoneOffset.UTC
        : ZoneOffset.of(
            run(each -> each == '+' || each == '-', 1)
                + run(each -> each == ':' || Character.isDigit(each), 8));
  }

  private String run(IntPredicate belongs, int maxLength) {
    int start = at;
    while (at < text.length() && at - start < maxLength && belongs.test(text.charAt(at))) {
      at++;
    }
    return text.substring(start, at);
  }

  private boolean skip(char wanted) {
    return !run(each -> each == wanted, 1).isEmpty();
  }

  private boolean skip(String word) {
    boolean found = text.regionMatches(true, at, word, 0, word.length());
    at += found ? word.length() : 0;
    return found;
  }

  private void require(boolean condition) {
    if (!condition) {
      throw new DateTimeException("Unexpected text at character " + (at + 1));
    }
  }
}
