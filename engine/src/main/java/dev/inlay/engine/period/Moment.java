package dev.inlay.engine.period;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One end of a period: a whole day, or a time within it. */
record Moment(LocalDate day, @Nullable LocalTime time) {
  private static final Pattern FORM =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?))?");

  static Moment parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw invalid(text, null);
    }
    try {
      String time = parts.group(2);
      return new Moment(
          LocalDate.parse(parts.group(1)), time == null ? null : LocalTime.parse(time));
    } catch (DateTimeException e) {
      throw invalid(text, e);
    }
  }

  /** Whether this, as a start, is later than all of that, as an end. */
  boolean isAfter(Moment end) {
    return day.equals(end.day)
        ? time != null && end.time != null && time.isAfter(end.time)
        : day.isAfter(end.day);
  }

  @Override
  public String toString() {
    return "'" + day + (time == null ? "" : " " + time) + "'";
  }

  private static InlayException invalid(String text, @Nullable Throwable cause) {
    return new InlayException(
        ErrorCode.INVALID_DATETIME,
        "FOR needs a date such as '2020-03-04' or '2020-03-04 10:30', not '" + text + "'",
        cause);
  }
}
