package dev.inlay.engine.expression;

import static dev.inlay.engine.type.SimpleType.BOOLEAN;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.function.ComparisonType;
import dev.inlay.engine.function.Functions;
import dev.inlay.engine.function.cast.Casts;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.Binding.Overload;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.function.nested.NestedFunction;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.Batch;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes expressions: it chooses overloads, inserts implicit casts, derives types and folds
 * constants.
 *
 * @param zone the session's zone
 * @param now what the clock functions give
 * @param schema the session's default schema
 * @param cancellation stops both the making of expressions and their evaluation
 */
public record Expressions(ZoneId zone, Instant now, String schema, Cancellation cancellation) {
  /** For expressions outside any session. */
  public Expressions(ZoneId zone, Instant now) {
    this(zone, now, "", Cancellation.none());
  }

  public Expression column(int index, DataType type) {
    return new ColumnReference(index, type);
  }

  public Constant constant(@Nullable Object boxed, DataType type) {
    return new Constant(boxed, type);
  }

  /** A function or operator, by any of {@link Functions#names}. */
  public Expression call(String name, List<? extends Expression> arguments) {
    ScalarFunction function = Functions.named(name);
    String hint =
        function.parameters().equals("(x, y)") && arguments.size() == 2
            ? ""
            : function.parameters();
    Arguments call = new Arguments(this, name, hint, arguments);
    Binding binding = function.bind(call);
    List<Expression> operands = call.converted();
    if (binding instanceof Overload overload) {
      return apply(Notation.of(name.toLowerCase(Locale.ROOT), operands.size()), overload, operands);
    }
    return switch ((Binding.Form) binding) {
      case FIRST_ARGUMENT -> operands.get(0);
      case COALESCE -> coalesce(operands);
      case IF -> caseWhen(operands.subList(0, 1), operands.subList(1, 2), operands.get(2));
      case NULL_IF ->
          caseWhen(
              List.of(call("=", operands)), List.of(constant(null, call.type(0))), operands.get(0));
      case SUM -> call("+", operands);
      case RANDOM -> new RandomValue(SimpleType.DOUBLE);
      case RANDOM_UUID -> new RandomValue(SimpleType.UUID);
    };
  }

  /** Two values, converted to the one type in which {@code =} compares them. */
  public List<Expression> comparable(Expression left, Expression right) {
    Arguments call = new Arguments(this, "=", "", List.of(left, right));
    ComparisonType.impose(call);
    return call.converted();
  }

  public Expression and(List<? extends Expression> operands) {
    return junction(true, operands);
  }

  public Expression or(List<? extends Expression> operands) {
    return junction(false, operands);
  }

  public Expression in(Expression operand, List<? extends Expression> list) {
    Limit.IN_LIST.check(list.size(), "A list after IN");
    // Each member compares as it would under "=", so members of different kinds form separate sets.
    Map<DataType, List<Expression>> sets = new LinkedHashMap<>();
    List<Expression> comparisons = new ArrayList<>();
    for (Expression member : list) {
      if (member instanceof Constant && !operand.type().isNested()) {
        DataType kind = Types.isExactNumber(member.type()) ? SimpleType.BIGINT : member.type();
        sets.computeIfAbsent(kind, key -> new ArrayList<>(List.of(operand))).add(member);
      } else {
        comparisons.add(call("=", List.of(operand, member)));
      }
    }
    if (sets.size() > 1) {
      Compound.sizeOver(Collections.nCopies(sets.size(), operand));
    }
    return or(
        Stream.concat(sets.values().stream().map(this::inSet), comparisons.stream()).toList());
  }

  private Expression inSet(List<Expression> operandThenConstants) {
    Arguments call = new Arguments(this, "IN", "", operandThenConstants);
    ComparisonType.impose(call);
    List<Expression> converted = call.converted();
    List<Range> points = new ArrayList<>();
    for (Expression member : converted.subList(1, converted.size())) {
      Object value = evaluateNow(member).value();
      if (value != null) {
        points.add(Range.point(value));
      }
    }
    return fold(
        new InList(converted.get(0), ValueSet.of(points, points.size() < converted.size() - 1)));
  }

  public Expression caseWhen(
      List<? extends Expression> conditions,
      List<? extends Expression> results,
      Expression otherwise) {
    List<Expression> outcomes = new ArrayList<>(results);
    outcomes.add(otherwise);
    Arguments call = new Arguments(this, "CASE", "", outcomes);
    call.unify(0);
    outcomes = call.converted();
    List<Expression> tests = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    int last = 0;
    for (; last < conditions.size(); last++) {
      Expression test = truth("WHEN", conditions.get(last));
      if (!(test instanceof Constant constant)) {
        tests.add(test);
        values.add(outcomes.get(last));
      } else if (Objects.equals(constant.value(), 1L)) {
        break;
      }
    }
    return tests.isEmpty() ? outcomes.get(last) : new Case(tests, values, outcomes.get(last));
  }

  public Expression cast(Expression operand, DataType type) {
    if (operand.type().equals(type)) {
      return operand;
    }
    if (operand.type() == SimpleType.NULL) {
      return constant(null, type);
    }
    // Each number of a long IN list comes this way, and a kernel would take far longer to make.
    if (type == SimpleType.BIGINT
        && operand.type() == SimpleType.INTEGER
        && operand instanceof Constant whole) {
      return constant(whole.value(), type);
    }
    if (operand instanceof Constant constant && constant.instant() != null && holdsInstants(type)) {
      return cast(constant.instant(), type);
    }
    return apply(
        Notation.around("CAST(", " AS " + type + ")"),
        Casts.bind(operand.type(), type, zone),
        List.of(operand));
  }

  private static boolean holdsInstants(DataType type) {
    return type instanceof ListType list
        ? holdsInstants(list.element())
        : type instanceof TimestampType timestamp && timestamp.zoned();
  }

  /** A cast that gives NULL for a value that does not convert. */
  public Expression tryCast(Expression operand, DataType type) {
    return apply(
        Notation.around("TRY_CAST(", " AS " + type + ")"),
        Casts.bindTry(operand.type(), type, zone),
        List.of(operand));
  }

  public Expression field(Expression struct, int position) {
    if (!(struct.type() instanceof StructType type)) {
      throw new InlayException(ErrorCode.TYPE_MISMATCH, struct.type() + " has no fields");
    }
    return apply(
        Notation.around("", "." + type.fields().get(position).name()),
        NestedFunction.field(type, position),
        List.of(struct));
  }

  private Expression junction(boolean isAnd, List<? extends Expression> operands) {
    Constant neutral = constant(isAnd ? 1L : 0L, BOOLEAN);
    List<Expression> kept = new ArrayList<>();
    for (Expression given : operands) {
      Expression operand = truth(isAnd ? "AND" : "OR", given);
      if (operand instanceof Junction nested && nested.isAnd() == isAnd) {
        kept.addAll(nested.operands());
      } else if (!(operand instanceof Constant constant) || constant.value() == null) {
        kept.add(operand);
      } else if (!constant.equals(neutral)) {
        return constant;
      }
    }
    kept = isAnd ? kept : TupleSet.gather(kept);
    if (kept.size() < 2) {
      return kept.isEmpty() ? neutral : kept.get(0);
    }
    return fold(new Junction(isAnd, kept));
  }

  private Expression truth(String keyword, Expression operand) {
    if (operand.type() == BOOLEAN) {
      return operand;
    }
    Arguments call = new Arguments(this, keyword, "(boolean)", List.of(operand));
    call.expect(BOOLEAN);
    return call.converted().get(0);
  }

  private static Expression coalesce(List<Expression> operands) {
    List<Expression> kept = new ArrayList<>(operands);
    kept.removeIf(Expressions::isNull);
    if (kept.isEmpty()) {
      return operands.get(0);
    }
    return kept.size() == 1 || kept.get(0) instanceof Constant ? kept.get(0) : new Coalesce(kept);
  }

  private Expression apply(Notation notation, Overload overload, List<Expression> operands) {
    cancellation.check();
    for (Expression operand : operands) {
      if (overload.strict() && isNull(operand)) {
        return new Constant(null, overload.type());
      }
    }
    return fold(new Call(notation, overload, operands, cancellation, Call.Traits.of(operands)));
  }

  private static boolean isNull(Expression expression) {
    return expression.type() == SimpleType.NULL
        || (expression instanceof Constant constant && constant.value() == null);
  }

  private static Expression fold(Compound expression) {
    for (Expression operand : expression.operands()) {
      if (!(operand instanceof Constant)) {
        return expression;
      }
    }
    try {
      return evaluateNow(expression);
    } catch (InlayException e) {
      // It is an error only if a row reaches it, which in CASE WHEN false THEN 1 / 0 none does.
      return expression;
    }
  }

  /** The value of an expression that reads no column. */
  public static Constant evaluateNow(Expression expression) {
    if (expression instanceof Constant constant) {
      return constant;
    }
    return new Constant(
        expression.newEvaluator().evaluate(new Batch(List.of(), 1)).get(0), expression.type());
  }
}
