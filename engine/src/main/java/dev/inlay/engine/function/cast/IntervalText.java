package dev.inlay.engine.function.cast;

import dev.inlay.engine.type.CalendarUnit;
import dev.inlay.engine.type.Interval;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An interval that was read from text such as {@code 1 month 2 days 03:00}.
 *
 * @param type the narrowest that holds the units which were written
 */
public record IntervalText(Interval value, SimpleType type) {
  private static final String NUMBER = "[+-]?\\d+(?:\\.\\d+)?";
  private static final Pattern PART =
      Pattern.compile(
          "\\G\\s*(?:("
              + NUMBER
              + ")\\s*([A-Za-z]+)|([+-]?)(\\d+):(\\d+)(?::(\\d+(?:\\.\\d+)?))?)");
  private static final String AGO = " ago";

  /** Bad text raises {@link IllegalArgumentException} or {@link ArithmeticException}. */
  public static IntervalText parse(String written) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    if (text.endsWith(AGO)) {
      IntervalText ahead = parse(text.substring(0, text.length() - AGO.length()));
      return new IntervalText(ahead.value.negated(), ahead.type);
    }
    Map<SimpleType, BigDecimal> amounts = new EnumMap<>(SimpleType.class);
    Matcher part = PART.matcher(text);
    int end = -1;
    while (part.find()) {
      if (part.group(1) != null) {
        add(amounts, part.group(1), unit(part.group(2)));
      } else {
        String sign = part.group(3);
        add(amounts, sign + part.group(4), CalendarUnit.HOUR);
        add(amounts, sign + part.group(5), CalendarUnit.MINUTE);
        add(amounts, sign + Objects.requireNonNullElse(part.group(6), "0"), CalendarUnit.SECOND);
      }
      end = part.end();
    }
    if (end != text.length()) {
      throw new Malformed();
    }
    return of(amounts);
  }

  /**
   * The standard form, such as {@code '1-6' YEAR TO MONTH}: a number for each unit, all with the
   * sign of the first.
   */
  public static IntervalText parse(String written, String firstUnit, String lastUnit) {
    CalendarUnit first = unit(firstUnit);
    CalendarUnit last = unit(lastUnit);
    Set<CalendarUnit> units = EnumSet.range(first, last);
    units.removeIf(unit -> unit == CalendarUnit.QUARTER && first != last);
    String text = written.strip();
    String sign = text.startsWith("-") ? "-" : "";
    String[] fields = text.substring(sign.length()).split("[- :]", -1);
    if (fields.length != units.size()
        || !Arrays.stream(fields).allMatch(field -> field.matches(NUMBER))) {
      throw new Malformed();
    }
    Map<SimpleType, BigDecimal> amounts = new EnumMap<>(SimpleType.class);
    int field = 0;
    for (CalendarUnit unit : units) {
      add(amounts, sign + fields[field++], unit);
    }
    return of(amounts);
  }

  /** Tells {@code '2 days'} from a date or a time. */
  public static boolean startsWithUnit(String text) {
    Matcher part = PART.matcher(text);
    return part.find() && part.group(2) != null;
  }

  private static CalendarUnit unit(String name) {
    CalendarUnit unit = CalendarUnit.find(name);
    if (unit == null) {
      throw new Malformed();
    }
    return unit;
  }

  private static IntervalText of(Map<SimpleType, BigDecimal> amounts) {
    Interval value =
        Interval.carrying(
            amounts.getOrDefault(SimpleType.INTERVAL_MONTHS, BigDecimal.ZERO),
            amounts.getOrDefault(SimpleType.INTERVAL_DAYS, BigDecimal.ZERO),
            amounts.getOrDefault(SimpleType.INTERVAL_TIME, BigDecimal.ZERO));
    SimpleType first = amounts.keySet().iterator().next();
    boolean whole = amounts.values().iterator().next().stripTrailingZeros().scale() <= 0;
    boolean single = amounts.size() == 1 && (whole || first == SimpleType.INTERVAL_TIME);
    return new IntervalText(value, single ? first : SimpleType.INTERVAL);
  }

  private static void add(Map<SimpleType, BigDecimal> amounts, String count, CalendarUnit unit) {
    BigDecimal size =
        unit.isWholeDays() ? BigDecimal.valueOf(unit.size()) : BigDecimal.valueOf(unit.nanos(), 3);
    amounts.merge(unit.intervalType(), Values.parseDecimal(count).multiply(size), BigDecimal::add);
  }
}
