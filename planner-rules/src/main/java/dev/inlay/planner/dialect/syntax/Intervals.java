package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.ValueText;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import dev.inlay.planner.dialect.operator.Operation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads intervals: {@code '1 day 2 hours'}, {@code '3' DAY}, {@code '1-6' YEAR TO MONTH}. */
final class Intervals {
  private static final String NUMBER = "[-+]?\\d+(?:\\.\\d+)?";
  private static final Pattern CLOCK =
      Pattern.compile("([-+]?)(\\d+):(\\d+)(?::(\\d+(?:\\.\\d+)?))?");
  private static final Pattern PIECE =
      Pattern.compile("\\s*(?:(" + NUMBER + ")\\s*([a-zA-Z]+)|([-+\\d:.]+))\\s*");
  private static final Pattern FIELD_SEPARATOR = Pattern.compile("[- :]");

  /** From coarse to fine. */
  private enum Unit {
    MILLENNIUM(SimpleType.INTERVAL_MONTHS, 12_000, "millennia"),
    CENTURY(SimpleType.INTERVAL_MONTHS, 1200, "centuries"),
    DECADE(SimpleType.INTERVAL_MONTHS, 120, "decs"),
    QUARTER(SimpleType.INTERVAL_MONTHS, 3, "qtr"),
    YEAR(SimpleType.INTERVAL_MONTHS, 12, "y yr yrs"),
    MONTH(SimpleType.INTERVAL_MONTHS, 1, "mon mons"),
    WEEK(SimpleType.INTERVAL_DAYS, 7, "w"),
    DAY(SimpleType.INTERVAL_DAYS, 1, "d"),
    HOUR(SimpleType.INTERVAL_TIME, 3_600_000_000L, "h hr hrs"),
    MINUTE(SimpleType.INTERVAL_TIME, 60_000_000, "m min mins"),
    SECOND(SimpleType.INTERVAL_TIME, 1_000_000, "s sec secs"),
    MILLISECOND(SimpleType.INTERVAL_TIME, 1000, "ms msec msecs"),
    MICROSECOND(SimpleType.INTERVAL_TIME, 1, "us usec usecs");

    private final SimpleType type;
    private final long size;
    private final String abbreviations;

    Unit(SimpleType type, long size, String abbreviations) {
      this.type = type;
      this.size = size;
      this.abbreviations = abbreviations;
    }

    boolean isCalled(String word) {
      return word.equalsIgnoreCase(name()) || word.equalsIgnoreCase(name() + "s");
    }

    static Unit of(String word) {
      for (Unit unit : values()) {
        if (unit.isCalled(word)
            || List.of(unit.abbreviations.split(" ")).contains(word.toLowerCase(Locale.ROOT))) {
          return unit;
        }
      }
      throw new IllegalArgumentException(word);
    }
  }

  private final Map<SimpleType, BigDecimal> amounts = new EnumMap<>(SimpleType.class);

  private Intervals() {}

  static boolean isUnit(String word) {
    return Arrays.stream(Unit.values()).anyMatch(unit -> unit.isCalled(word));
  }

  /** Whether the tokens after the word INTERVAL make it a literal and not a column. */
  static boolean follows(Token first, Token second, Token third) {
    return switch (first.kind) {
      case GrammarConstants.QUOTED_STRING, GrammarConstants.LPAREN, GrammarConstants.HOOK -> true;
      case GrammarConstants.PLUS, GrammarConstants.MINUS ->
          second.kind == GrammarConstants.QUOTED_STRING || isUnit(third.image);
      case GrammarConstants.UNSIGNED_INTEGER_LITERAL, GrammarConstants.IDENTIFIER ->
          isUnit(second.image);
      default -> false;
    };
  }

  /** The unit that a word must name. It may have JDBC's prefix. */
  static String unit(Token word) {
    String name = word.image.toLowerCase(Locale.ROOT).replaceFirst("^sql_tsi_", "");
    return Syntax.known(isUnit(name) ? name : null, word);
  }

  /** A count of units, such as {@code INTERVAL (n + 1) DAY}. */
  static SqlNode times(SqlParserPos position, SqlNode count, String unitName) {
    Unit unit = Unit.of(unitName);
    return Calls.function(position, "*", Calls.literal(position, unit.size, unit.type), count);
  }

  /** The step of a series. Text there is an interval. */
  static SqlNode step(SqlNode step) {
    return Calls.operation(step) instanceof Operation.Literal literal
            && literal.constant().type() == SimpleType.VARCHAR
            && literal.constant().value() instanceof Bytes text
        ? parse(
            step.getParserPosition(),
            ValueText.format(text, SimpleType.VARCHAR, ZoneOffset.UTC),
            null,
            null)
        : step;
  }

  static SqlNode parse(
      SqlParserPos position, String text, @Nullable String unit, @Nullable String lastUnit) {
    Intervals interval = new Intervals();
    try {
      if (unit == null) {
        interval.addPieces(text);
      } else {
        interval.addFields(
            text.strip(), Unit.of(unit), Unit.of(lastUnit == null ? unit : lastUnit));
      }
      return interval.literal(position);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Errors.at(
          ErrorCode.INVALID_DATETIME, "Cannot read '" + text + "' as an interval", position);
    }
  }

  private void addPieces(String text) {
    Matcher piece = PIECE.matcher(text);
    int at = 0;
    do {
      require(piece.region(at, text.length()).lookingAt());
      if (piece.group(1) != null) {
        add(piece.group(1), Unit.of(piece.group(2)));
      } else {
        Matcher clock = CLOCK.matcher(piece.group(3));
        require(clock.matches());
        add(clock.group(1) + clock.group(2), Unit.HOUR);
        add(clock.group(1) + clock.group(3), Unit.MINUTE);
        add(clock.group(1) + Objects.requireNonNullElse(clock.group(4), "0"), Unit.SECOND);
      }
      at = piece.end();
    } while (at < text.length());
  }

  /** One number for each unit from the first to the last, all with the sign of the first. */
  private void addFields(String text, Unit first, Unit last) {
    String sign = text.startsWith("-") ? "-" : "";
    String[] fields = FIELD_SEPARATOR.split(text.substring(sign.length()), -1);
    require(first.compareTo(last) <= 0);
    List<Unit> units = List.copyOf(EnumSet.range(first, last));
    require(fields.length == units.size());
    for (int i = 0; i < fields.length; i++) {
      require(fields[i].matches(NUMBER));
      add(sign + fields[i], units.get(i));
    }
  }

  private void add(String count, Unit unit) {
    amounts.merge(
        unit.type, new BigDecimal(count).multiply(BigDecimal.valueOf(unit.size)), BigDecimal::add);
  }

  private SqlNode literal(SqlParserPos position) {
    BigDecimal months = amounts.get(SimpleType.INTERVAL_MONTHS);
    if (months != null) {
      if (amounts.size() > 1) {
        throw Errors.unsupported("An interval that mixes months with days or hours", position);
      }
      return Calls.literal(position, months.longValueExact(), SimpleType.INTERVAL_MONTHS);
    }
    BigDecimal days = amounts.getOrDefault(SimpleType.INTERVAL_DAYS, BigDecimal.ZERO);
    if (!amounts.containsKey(SimpleType.INTERVAL_TIME) && days.stripTrailingZeros().scale() <= 0) {
      return Calls.literal(position, days.longValueExact(), SimpleType.INTERVAL_DAYS);
    }
    BigDecimal micros =
        days.multiply(BigDecimal.valueOf(Temporals.MICROS_PER_DAY))
            .add(amounts.getOrDefault(SimpleType.INTERVAL_TIME, BigDecimal.ZERO))
            .setScale(0, RoundingMode.HALF_UP);
    return Calls.literal(position, micros.longValueExact(), SimpleType.INTERVAL_TIME);
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}
