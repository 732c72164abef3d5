package dev.inlay.lake.text.value;

import java.time.Month;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times as people write them. */
final class MomentText {
  private static final int LONGEST = 64;

  /** Two-digit years from this one on belong to the 1900s, as in strptime. */
  private static final int PIVOT_YEAR = 69;

  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";

  /** In Czech, Hungarian and Korean a space follows each dot. */
  private static final String MARK = "([-/]|\\. ?)";

  private static final Pattern YEAR_FIRST =
      pattern("(\\d{4})" + MARK + "(\\d\\d?)\\2(\\d\\d?)\\.?");
  private static final Pattern YEAR_LAST =
      pattern("(\\d\\d?)" + MARK + "(\\d\\d?)\\2(\\d{4}|\\d\\d)");
  private static final Pattern DAY_AND_NAME =
      pattern(WEEKDAY + "(\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]([a-z]{3,9})[.,]?[-/ ](\\d{4}|\\d\\d)");
  private static final Pattern NAME_AND_DAY =
      pattern(WEEKDAY + "([a-z]{3,9})\\.?[- ](\\d\\d?)(?:st|nd|rd|th)?,?[- ](\\d{4})");
  private static final Pattern BEFORE_CLOCK = pattern("T|,? +(?:at )?");
  private static final Pattern CLOCK =
      pattern(
          "(\\d\\d?):([0-5]\\d)(?::([0-5]\\d)(?:[.,](\\d{1,9}))?)?(?:[ \u00A0\u202F]?([ap])\\.?m\\.?)?"
              + " ?(z|utc|gmt|[+-]\\d\\d(?::?\\d\\d)?)?");

  private MomentText() {}

  /** A date, with any time after it, in ISO 8601's form. Whether that day exists is not checked. */
  static @Nullable String date(String text, Convention convention) {
    if (text.length() > LONGEST) {
      return null;
    }
    Matcher parts = YEAR_LAST.matcher(text);
    if (parts.lookingAt()) {
      return yearLast(text, parts, convention);
    }
    if (parts.usePattern(YEAR_FIRST).lookingAt()) {
      return iso(parts.group(1), number(parts, 3), number(parts, 4), text, parts);
    }
    if (parts.usePattern(DAY_AND_NAME).lookingAt()) {
      return iso(parts.group(3), month(parts.group(2)), number(parts, 1), text, parts);
    }
    return parts.usePattern(NAME_AND_DAY).lookingAt()
        ? iso(parts.group(3), month(parts.group(1)), number(parts, 2), text, parts)
        : null;
  }

  /** A time of day without a zone, on a clock of 24 hours. */
  static @Nullable String time(String text) {
    Matcher parts = CLOCK.matcher(text);
    return parts.matches() && parts.group(6) == null ? clock(parts) : null;
  }

  private static @Nullable String yearLast(String text, Matcher parts, Convention convention) {
    char mark = parts.group(2).charAt(0);
    // 20-03-04 may start with its year, and 1.2.10 is a version.
    if (parts.group(4).length() == 2
        && (mark == '-'
            || (mark == '.'
                && (parts.start(4) != "dd.mm.".length() || parts.group(2).length() > 1)))) {
      return null;
    }
    boolean dayFirst = mark == '.' || convention == Convention.EUROPEAN;
    return iso(
        parts.group(4),
        number(parts, dayFirst ? 3 : 1),
        number(parts, dayFirst ? 1 : 3),
        text,
        parts);
  }

  private static @Nullable String iso(String year, int month, int day, String text, Matcher parts) {
    String century = year.length() > 2 ? "" : Integer.parseInt(year) < PIVOT_YEAR ? "20" : "19";
    String date = century + year + "-" + pair(month) + "-" + pair(day);
    if (month < 1 || month > 12) {
      return null;
    }
    if (parts.end() == text.length()) {
      return date;
    }
    if (!parts.region(parts.end(), text.length()).usePattern(BEFORE_CLOCK).lookingAt()
        || !parts.region(parts.end(), text.length()).usePattern(CLOCK).matches()) {
      return null;
    }
    String clock = clock(parts);
    String zone = Objects.requireNonNullElse(parts.group(6), "");
    boolean isUtc = !zone.isEmpty() && Character.isLetter(zone.charAt(0));
    return clock == null ? null : date + " " + clock + (isUtc ? "Z" : zone);
  }

  private static @Nullable String clock(Matcher parts) {
    int hour = number(parts, 1);
    String half = parts.group(5);
    if (hour > (half == null ? 23 : 12)) {
      return null;
    }
    if (half != null) {
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    return pair(hour)
        + ":"
        + parts.group(2)
        + ":"
        + Objects.requireNonNullElse(parts.group(3), "00")
        + (parts.group(4) == null ? "" : "." + parts.group(4));
  }

  /** The month whose English name starts so, or 0. */
  private static int month(String name) {
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, name, 0, name.length())) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }

  private static String pair(int number) {
    return (number < 10 ? "0" : "") + number;
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
