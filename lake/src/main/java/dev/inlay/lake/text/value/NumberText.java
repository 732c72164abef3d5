package dev.inlay.lake.text.value;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: with a decimal comma, and with their thousands set apart. */
final class NumberText {
  /** Apostrophes, and spaces of three widths. */
  private static final String NEUTRAL_THOUSANDS = "'\u2019 \u00A0\u202F";

  private static final char TYPOGRAPHIC_MINUS = '\u2212';
  private static final int GROUP = 3;
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(?:nan|inf|infinity)");
  private static final Pattern IP_ADDRESS =
      Pattern.compile("\\d{1,3}(?:\\.(?:[01]\\d\\d|2[0-4]\\d|25[0-5])){3}");

  private final String text;
  private final StringBuilder plain = new StringBuilder();
  private int at;

  private NumberText(String text) {
    this.text = text;
  }

  /**
   * The number with a decimal point and no grouping, or null.
   *
   * @param thousands the marks that may group digits, or null for the usual ones
   */
  static @Nullable String plain(String text, Convention convention, @Nullable String thousands) {
    NumberText number = new NumberText(text);
    if (number.read(convention, thousands)) {
      return number.plain.toString();
    }
    return NOT_FINITE.matcher(text).matches() ? text : null;
  }

  /** Whether a number is rather a postcode, a telephone number or the like. */
  static boolean isCode(String text, String plain) {
    int first = plain.startsWith("-") || plain.startsWith("+") ? 1 : 0;
    return (plain.startsWith("0", first)
            && first + 1 < plain.length()
            && isDigit(plain.charAt(first + 1)))
        || (isWhole(plain) && (plain.startsWith("+") || IP_ADDRESS.matcher(text).matches()));
  }

  /** The type that keeps a plain number. */
  static DataType typeOf(String plain) {
    if (!isWhole(plain)) {
      boolean overflows =
          (plain.contains("e") || plain.length() > Double.MAX_EXPONENT / 4)
              && Double.isInfinite(Double.parseDouble(plain));
      return overflows ? SimpleType.VARCHAR : SimpleType.DOUBLE;
    }
    if (plain.length() - (plain.startsWith("-") ? 1 : 0) > Types.USUAL_PRECISION) {
      return SimpleType.VARCHAR;
    }
    return new BigInteger(plain).bitLength() < Long.SIZE
        ? SimpleType.BIGINT
        : new DecimalType(Types.USUAL_PRECISION, 0);
  }

  private static boolean isWhole(String plain) {
    return isDigit(plain.charAt(plain.length() - 1))
        && !plain.contains(".")
        && !plain.contains("e");
  }

  private boolean read(Convention convention, @Nullable String thousands) {
    sign();
    boolean startsWithZero = text.startsWith("0", at);
    int digits = digits();
    char mark = next();
    boolean groups =
        thousands == null
            ? mark == convention.thousands || NEUTRAL_THOUSANDS.indexOf(mark) >= 0
            : thousands.indexOf(mark) >= 0;
    if (groups && digits >= 1 && digits <= GROUP && !startsWithZero) {
      while (skip(mark)) {
        if (digits() != GROUP) {
          return false;
        }
      }
    }
    if (skip(convention.point)) {
      plain.append('.');
      int fraction = digits();
      if (convention == Convention.EUROPEAN && fraction == 0) {
        return false;
      }
      digits += fraction;
    }
    if (skip('e') || skip('E')) {
      plain.append('e');
      sign();
      if (digits() == 0) {
        return false;
      }
    }
    return digits > 0 && at == text.length();
  }

  private void sign() {
    if (skip('-') || skip(TYPOGRAPHIC_MINUS)) {
      plain.append('-');
    } else if (skip('+')) {
      plain.append('+');
    }
  }

  private int digits() {
    int first = at;
    while (isDigit(next())) {
      at++;
    }
    plain.append(text, first, at);
    return at - first;
  }

  private boolean skip(char wanted) {
    boolean found = at < text.length() && next() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private char next() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private static boolean isDigit(char each) {
    return each >= '0' && each <= '9';
  }
}
