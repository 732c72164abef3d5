package dev.inlay.engine.function.cast;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads values from text, as {@code CAST(text AS type)} does. */
public final class ValueParser {
  private static final int UUID_BYTES = 16;
  private static final int QUOTED_LENGTH = 100;

  private ValueParser() {}

  /** A boxed value of a type that is not nested, or an error that quotes the text. */
  public static Object parse(String text, DataType type, ZoneId zone) {
    Object value = tryParse(text, type, zone);
    if (value == null) {
      boolean temporal = Types.isDateOrTimestamp(type) || type == SimpleType.TIME;
      String shown =
          text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
      throw new InlayException(
          temporal ? ErrorCode.INVALID_DATETIME : ErrorCode.INVALID_CAST,
          "Cannot convert '" + shown + "' to " + type);
    }
    return value;
  }

  /** Null if the text spells no value of the type. */
  static @Nullable Object tryParse(String text, DataType type, ZoneId zone) {
    try {
      return type == SimpleType.VARBINARY ? binary(text) : read(text.strip(), type, zone);
    } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  /** The number that the text spells, with no negative scale, or null if no decimal holds it. */
  public static @Nullable BigDecimal decimal(String text) {
    if (!mayBeNumber(text.strip())) {
      return null;
    }
    try {
      BigDecimal number = Values.parseDecimal(text.strip());
      // An exponent in the millions would take minutes to write out.
      boolean fits =
          number.precision() + Math.abs((long) number.scale()) <= DecimalType.MAX_PRECISION;
      return fits ? number.setScale(Math.max(number.scale(), 0)) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /**
   * Spares most bad text the cost of Java's exceptions. Java would also take a suffix, as in 1f.
   */
  private static boolean mayBeNumber(String text) {
    boolean hasDigit = false;
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      if (each >= '0' && each <= '9') {
        hasDigit = true;
      } else if ("+-.eE".indexOf(each) < 0) {
        return false;
      }
    }
    return hasDigit;
  }

  private static Object read(String text, DataType type, ZoneId zone) {
    if (type instanceof TimestampType timestamp) {
      return inRange(TimeParser.timestamp(text, timestamp, zone), type);
    }
    if (!(type instanceof SimpleType simple) || simple.isInteger()) {
      return inRange(exact(text, Types.scale(type)), type);
    }
    return switch (simple) {
      case BOOLEAN -> truth(text);
      case REAL, DOUBLE -> floating(text, simple == SimpleType.REAL);
      case UUID -> uuid(text);
      case DATE -> inRange(TimeParser.date(text), type);
      case TIME -> TimeParser.time(text);
      case INTERVAL_MONTHS, INTERVAL_DAYS, INTERVAL_TIME, INTERVAL ->
          inRange(IntervalText.parse(text).value().boxed(type), type);
      default -> throw new Malformed();
    };
  }

  private static Object exact(String text, int scale) {
    BigDecimal number =
        decimal(text.indexOf('_') < 0 ? text : text.replaceAll("(?<=\\d)_(?=\\d)", ""));
    if (number == null && text.startsWith("0") && text.matches("0[xX]\\p{XDigit}{1,32}")) {
      number = new BigDecimal(new BigInteger(text.substring(2), 16));
    }
    if (number == null) {
      throw new Malformed();
    }
    return Values.exact(number.setScale(scale, RoundingMode.HALF_UP).unscaledValue());
  }

  private static Object inRange(Object value, DataType type) {
    if (Values.compare(value, Types.minimum(type)) < 0
        || Values.compare(value, Types.maximum(type)) > 0) {
      throw new Malformed();
    }
    return value;
  }

  private static long truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> 1;
      case "false", "f", "no", "n", "0" -> 0;
      default -> throw new Malformed();
    };
  }

  private static double floating(String text, boolean real) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan", "+nan", "-nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> {
        if (!mayBeNumber(text)) {
          throw new Malformed();
        }
        yield real ? Float.parseFloat(text) : Double.parseDouble(text);
      }
    };
  }

  private static Bytes uuid(String text) {
    String bare =
        text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
    byte[] bytes = HexFormat.of().parseHex(bare.replace("-", ""));
    if (bytes.length != UUID_BYTES) {
      throw new Malformed();
    }
    return new Bytes(bytes);
  }

  private static Bytes binary(String text) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int from = 0;
    for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', from)) {
      if (!text.startsWith("\\x", at) || at + 4 > text.length()) {
        throw new Malformed();
      }
      out.writeBytes(Bytes.utf8(text.substring(from, at)).array());
      from = at + 4;
      out.write(HexFormat.fromHexDigits(text, at + 2, from));
    }
    out.writeBytes(Bytes.utf8(text.substring(from)).array());
    return new Bytes(out.toByteArray());
  }
}
