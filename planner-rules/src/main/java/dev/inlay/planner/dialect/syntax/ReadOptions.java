package dev.inlay.planner.dialect.syntax;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.Values;
import dev.inlay.planner.dialect.operator.Errors;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Gathers the options of a function such as {@code read_csv}, or the fields of a struct in one. */
final class ReadOptions {
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  void add(String name, Object value, SqlParserPos position) {
    if (!names.add(name)) {
      throw Errors.at(ErrorCode.INVALID_ARGUMENT, "'" + name + "' is given twice", position);
    }
    values.put(name, value);
  }

  /** In the order written. */
  Map<String, Object> values() {
    return Collections.unmodifiableMap(values);
  }

  static void checkDepth(int depth) {
    Limit.SQL_DEPTH.check(depth, "The value of an option");
  }

  static Number number(boolean negative, Token digits) {
    String text = (negative ? "-" : "") + digits.image.replace("_", "");
    try {
      return text.matches("-?\\d{1,18}") ? Long.valueOf(text) : Values.parseDecimal(text);
    } catch (NumberFormatException e) {
      throw Syntax.unexpected(digits);
    }
  }
}
