package dev.inlay.connector.spark.request;

import dev.inlay.connector.spark.column.Nanoseconds;
import dev.inlay.connector.spark.column.SparkTypes;
import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.expression.Pushdown;
import dev.inlay.engine.period.Occasion;
import dev.inlay.engine.period.Period;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Values;
import dev.inlay.lake.layout.DateKeys;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/**
 * Makes a scan's request from what Spark has pushed. A predicate is taken only if it is TRUE, FALSE
 * and NULL for the same rows here as in Spark, so Spark need not check it again.
 */
public final class RequestBuilder {
  private final StructType table;
  private final SparkTypes types;
  private final Expressions expressions = new Expressions(ZoneOffset.UTC, Instant.EPOCH);
  private final List<ScanColumn> columns = new ArrayList<>();
  private final List<Expression> filters = new ArrayList<>();

  /** {@code table} has the hidden columns too. */
  public RequestBuilder(List<Field> table, SparkTypes types) {
    this.table = new StructType(table);
    this.types = types;
  }

  /** Says whether it was taken. */
  public boolean add(Predicate predicate) {
    int known = columns.size();
    try {
      filters.add(translate(predicate));
      return true;
    } catch (InlayException e) {
      // It may also be longer or deeper than the engine's limits allow.
      columns.subList(known, columns.size()).clear();
      return false;
    }
  }

  public void add(Period period, DateKeys keys, LocalDate today) {
    List<Expression> operands = new ArrayList<>();
    for (int key : keys.columns()) {
      Field field = table.fields().get(key);
      operands.add(use(new ScanColumn(List.of(key), field.name(), field.type())));
    }
    filters.add(period.holds(operands, new Occasion(expressions, today, List.of())));
  }

  public ScanRequest build(List<ScanColumn> outputs, long limit) {
    List<Integer> positions = outputs.stream().map(this::position).toList();
    List<Condition> conditions = new ArrayList<>();
    List<Expression> residuals = new ArrayList<>();
    for (Expression filter : filters) {
      Pushdown parts = Pushdown.of(filter);
      conditions.add(parts.condition());
      residuals.addAll(parts.residuals());
    }
    return new ScanRequest(
        List.copyOf(columns),
        positions,
        Condition.allOf(conditions),
        residuals,
        List.of(),
        limit,
        null);
  }

  private Expression translate(Object node) {
    require(node instanceof Predicate);
    String name = ((Predicate) node).name();
    List<Object> operands = List.of((Object[]) ((Predicate) node).children());
    return switch (name) {
      case "ALWAYS_TRUE" -> new Constant(1L, SimpleType.BOOLEAN);
      case "ALWAYS_FALSE" -> new Constant(0L, SimpleType.BOOLEAN);
      case "AND" -> expressions.and(operands.stream().map(this::translate).toList());
      case "OR" -> expressions.or(operands.stream().map(this::translate).toList());
      case "NOT" -> call("not", translate(operands.get(0)));
      case "IS_NULL", "IS_NOT_NULL" -> call(name, column(operands.get(0)));
      case "=", "<>", "<=>", "<", "<=", ">", ">=" -> {
        Expression column = column(operands.get(0));
        yield compare(name, column, constant(operands.get(1), column));
      }
      case "IN" -> in(column(operands.get(0)), operands.subList(1, operands.size()));
      case "STARTS_WITH", "ENDS_WITH", "CONTAINS" -> {
        Expression column = column(operands.get(0));
        require(column.type() == SimpleType.VARCHAR);
        yield call(name, column, constant(operands.get(1), column));
      }
      default -> throw leftToSpark();
    };
  }

  private Expression compare(String operator, Expression column, Constant value) {
    if (!isTruncated(column) || value.value() == null) {
      return call(operator.equals("<=>") ? "is_not_distinct_from" : operator, column, value);
    }
    // Spark sees one value for each thousand of ours.
    BigInteger next =
        Values.toBigInteger(value.value()).add(BigInteger.valueOf(Nanoseconds.PER_MICROSECOND));
    Expression reaches = call(">=", column, value);
    Expression exceeds = call(">=", column, new Constant(Values.exact(next), value.type()));
    Expression equals = expressions.and(List.of(reaches, call("not", exceeds)));
    return switch (operator) {
      case ">=" -> reaches;
      case ">" -> exceeds;
      case "<" -> call("not", reaches);
      case "<=" -> call("not", exceeds);
      case "=" -> equals;
      case "<>" -> call("not", equals);
      default -> expressions.and(List.of(equals, call("is_not_null", column)));
    };
  }

  private Expression in(Expression column, List<Object> literals) {
    List<Constant> members = literals.stream().map(literal -> constant(literal, column)).toList();
    // Spark's settings decide what an empty list gives, and its long lists are hashed in their own
    // way.
    require(!members.isEmpty() && members.stream().noneMatch(RequestBuilder::isZeroOrNan));
    return isTruncated(column)
        ? expressions.or(members.stream().map(member -> compare("=", column, member)).toList())
        : expressions.in(column, members);
  }

  private static boolean isZeroOrNan(Constant member) {
    return member.value() instanceof Double value && (value == 0 || value.isNaN());
  }

  private boolean isTruncated(Expression column) {
    return Nanoseconds.areIn(column.type()) && types.nanoseconds() == Nanoseconds.TRUNCATE;
  }

  private Constant constant(Object node, Expression column) {
    Constant constant =
        node instanceof Literal<?> literal ? Literals.of(literal, column.type(), types) : null;
    if (constant == null) {
      throw leftToSpark();
    }
    return constant;
  }

  /** To ask whether a nested value is NULL would read all of it, where Spark prunes it first. */
  private Expression column(Object node) {
    require(node instanceof NamedReference);
    String[] names = ((NamedReference) node).fieldNames();
    List<Integer> path = new ArrayList<>();
    DataType type = table;
    for (String name : names) {
      List<Field> fields = type instanceof StructType struct ? struct.fields() : List.of();
      int position = SparkTypes.names(fields).indexOf(name);
      require(position >= 0);
      path.add(position);
      type = fields.get(position).type();
    }
    require(!type.isNested());
    return use(new ScanColumn(path, String.join(".", names), type));
  }

  private Expression use(ScanColumn column) {
    return expressions.column(position(column), column.type());
  }

  private int position(ScanColumn column) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    return columns.indexOf(column);
  }

  private Expression call(String function, Expression... arguments) {
    return expressions.call(function.toLowerCase(Locale.ROOT), List.of(arguments));
  }

  private static void require(boolean translatable) {
    if (!translatable) {
      throw leftToSpark();
    }
  }

  private static InlayException leftToSpark() {
    return new InlayException(ErrorCode.UNSUPPORTED, "Only Spark can evaluate this predicate");
  }
}
