package dev.inlay.engine.period;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a period that stands alone, as the value of a key. It has no parameters. */
public final class PeriodText {
  private static final String POINT = "(?:(?:DATE|TIMESTAMP) ?)?'([^']*)'|([A-Z]+)";
  private static final Pattern BARE_DATE = form("\\d[-\\d :]*");
  private static final Pattern ONE = form(POINT);
  private static final Pattern BETWEEN =
      form("DATES BETWEEN\\b ?(?:%1$s) ?\\bAND\\b ?(?:%1$s)".formatted(POINT));
  private static final Pattern SINCE = form("DATES SINCE\\b ?(?:" + POINT + ")");
  private static final Pattern MONTH = form("DATES IN (\\w+)");
  private static final Pattern LAST = form("LAST (\\d+) DAYS?");

  private PeriodText() {}

  /**
   * What would follow FOR, in which a lone date needs no quotes. {@code key} is for the message.
   */
  public static Period parse(String text, String key) {
    try {
      return parse(text.strip().replaceAll("\\s+", " "));
    } catch (IllegalArgumentException | InlayException e) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "The key %s takes a period such as TODAY or LAST 7 DAYS, not '%s'".formatted(key, text),
          e);
    }
  }

  private static Period parse(String text) {
    Matcher parts = ONE.matcher(BARE_DATE.matcher(text).matches() ? "'" + text + "'" : text);
    if (parts.matches()) {
      Point day = point(parts, 1);
      return new Period(day, day);
    }
    if (parts.usePattern(BETWEEN).matches()) {
      return new Period(point(parts, 1), point(parts, 3));
    }
    if (parts.usePattern(SINCE).matches()) {
      return Period.since(point(parts, 1));
    }
    if (parts.usePattern(LAST).matches()) {
      return Period.since(Point.daysAgo(parts.group(1)));
    }
    return known(parts.usePattern(MONTH).matches() ? Period.month(parts.group(1)) : null);
  }

  /** From the two groups of a {@link #POINT}. */
  private static Point point(Matcher parts, int first) {
    String quoted = parts.group(first);
    return quoted == null ? known(Point.named(parts.group(first + 1))) : Point.of(quoted);
  }

  private static <T> T known(@Nullable T meaning) {
    if (meaning == null) {
      throw new IllegalArgumentException();
    }
    return meaning;
  }

  private static Pattern form(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
