package dev.inlay.engine.expression;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An expression over {@link Sample} and the same in DuckDB's SQL, read from prefix notation such as
 * {@code (+ i (cast '2' BIGINT))}. {@code DATE:'2020-01-01'} is a typed constant.
 */
record Formula(Expression expression, String sql) {
  private static final Pattern TOKEN = Pattern.compile("[()]|(?:\\w+:)?'[^']*'|[^\\s()]+");
  private static final Instant NOW = Instant.parse("2024-03-04T23:30:00Z");

  static Formula parse(String text, ZoneId zone) {
    Deque<String> tokens =
        TOKEN
            .matcher(text)
            .results()
            .map(result -> result.group())
            .collect(Collectors.toCollection(ArrayDeque::new));
    return read(tokens, new Expressions(zone, NOW));
  }

  private static Formula read(Deque<String> tokens, Expressions make) {
    String token = tokens.remove();
    if (!token.equals("(")) {
      return atom(token, make);
    }
    String name = tokens.remove();
    if (name.endsWith("cast")) {
      Formula operand = read(tokens, make);
      DataType type = type(tokens.remove());
      tokens.remove();
      return new Formula(
          name.equals("cast")
              ? make.cast(operand.expression, type)
              : make.tryCast(operand.expression, type),
          name + "(" + operand.sql + " AS " + sqlName(type) + ")");
    }
    List<Expression> operands = new ArrayList<>();
    List<String> sql = new ArrayList<>();
    while (!tokens.element().equals(")")) {
      Formula operand = read(tokens, make);
      operands.add(operand.expression);
      sql.add(operand.sql);
    }
    tokens.remove();
    Expression expression =
        switch (name) {
          case "and" -> make.and(operands);
          case "or" -> make.or(operands);
          case "in" -> make.in(operands.get(0), operands.subList(1, operands.size()));
          default -> make.call(name, operands);
        };
    return new Formula(expression, "(" + sql(name, sql) + ")");
  }

  private static String sql(String name, List<String> operands) {
    String words = " " + name.replace('_', ' ') + " ";
    if (name.equals("in")) {
      return operands.get(0)
          + " IN ("
          + String.join(", ", operands.subList(1, operands.size()))
          + ")";
    }
    if (name.endsWith("like") && operands.size() == 3) {
      return operands.get(0) + words + operands.get(1) + " ESCAPE " + operands.get(2);
    }
    if (name.matches("\\W+|and|or|i?like|is_.*")) {
      return operands.size() == 1 ? operands.get(0) + words : String.join(words, operands);
    }
    return (name.equals("negate") ? "-" : name) + "(" + String.join(", ", operands) + ")";
  }

  private static Formula atom(String token, Expressions make) {
    int column = Sample.names().indexOf(token);
    if (column >= 0) {
      return new Formula(make.column(column, Sample.COLUMNS.get(column).type()), token);
    }
    if (token.equals("NULL")) {
      return new Formula(make.constant(null, SimpleType.NULL), token);
    }
    int quote = token.indexOf('\'');
    Expression text =
        make.constant(
            Bytes.utf8(quote < 0 ? token : token.substring(quote + 1, token.length() - 1)),
            SimpleType.VARCHAR);
    if (quote == 0) {
      return new Formula(text, token);
    }
    DataType type;
    if (quote > 0) {
      type = type(token.substring(0, quote - 1));
    } else if (token.contains("e")) {
      type = SimpleType.DOUBLE;
    } else {
      type =
          token.contains(".") || token.length() > 9
              ? Types.decimalOf(new BigDecimal(token))
              : SimpleType.INTEGER;
    }
    return new Formula(
        make.cast(text, type), "CAST(" + text.describe(List.of()) + " AS " + sqlName(type) + ")");
  }

  private static DataType type(String name) {
    if (name.startsWith("DECIMAL")) {
      String[] parts = name.split("_", -1);
      return new DecimalType(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }
    return name.matches("(MICROS|NANOS).*")
        ? TimestampType.valueOf(name)
        : SimpleType.valueOf(name);
  }

  static String sqlName(DataType type) {
    return Types.isInterval(type) ? "INTERVAL" : type.toString();
  }
}
