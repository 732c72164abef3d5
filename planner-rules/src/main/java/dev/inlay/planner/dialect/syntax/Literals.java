package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import dev.inlay.planner.dialect.operator.Calls;
import dev.inlay.planner.dialect.operator.Errors;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;

/** Reads literals straight into the engine's values, with every digit. */
final class Literals {
  private static final Pattern NANOSECONDS = Pattern.compile("\\.\\d{7}");

  private Literals() {}

  /** An INTEGER, BIGINT or DECIMAL, whichever is the first to hold it. */
  static SqlNode exact(SqlParserPos position, String digits) {
    BigDecimal value = number(position, digits);
    int bits = value.unscaledValue().bitLength();
    DataType type;
    if (digits.contains(".") || bits >= Long.SIZE) {
      type = Errors.placing(position, () -> Types.decimalOf(value));
    } else {
      type = bits < Integer.SIZE ? SimpleType.INTEGER : SimpleType.BIGINT;
    }
    return Calls.literal(position, Values.exact(value.unscaledValue()), type);
  }

  private static BigDecimal number(SqlParserPos position, String digits) {
    try {
      return Values.parseDecimal(digits);
    } catch (NumberFormatException e) {
      throw Errors.at(
          ErrorCode.OVERFLOW, "A number of " + digits.length() + " digits is too long", position);
    }
  }

  static SqlNode approximate(SqlParserPos position, String digits) {
    double value = Double.parseDouble(digits);
    if (Double.isInfinite(value)) {
      throw Errors.at(ErrorCode.OVERFLOW, digits + " overflows DOUBLE", position);
    }
    return Calls.literal(position, value, SimpleType.DOUBLE);
  }

  static SqlNode text(SqlParserPos position, String text) {
    return Calls.text(position, text);
  }

  /** {@code $$it's$$} as {@code 'it''s'}. */
  static String requote(String dollarQuoted) {
    return "'" + dollarQuoted.substring(2, dollarQuoted.length() - 2).replace("'", "''") + "'";
  }

  static SqlNode binary(SqlParserPos position, String hex) {
    if (hex.length() % 2 != 0 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      throw Errors.at(
          ErrorCode.SYNTAX, "A binary literal needs pairs of hexadecimal digits", position);
    }
    return Calls.literal(position, new Bytes(HexFormat.of().parseHex(hex)), SimpleType.VARBINARY);
  }

  static SqlNode truth(SqlParserPos position, boolean value) {
    return Calls.literal(position, value ? 1L : 0L, SimpleType.BOOLEAN);
  }

  static SqlNode nothing(SqlParserPos position) {
    return Calls.literal(position, null, SimpleType.NULL);
  }

  /** Text after a type's name, such as {@code DATE '2020-03-04'}. */
  static SqlNode typed(SqlParserPos position, DataType type, Token quoted, Shape shape) {
    SqlNode text = text(position, SqlParserUtil.parseString(quoted.image));
    if (type instanceof TimestampType timestamp && NANOSECONDS.matcher(quoted.image).find()) {
      return Calls.cast(
          position, text, TimestampType.of(TimestampType.NANOS.precision(), timestamp.zoned()));
    }
    return Calls.cast(position, shape.lift(quoted, text), type);
  }
}
