package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.parquet.write.NumberedField;
import dev.inlay.lake.schema.FieldMatching;
import dev.inlay.lake.schema.Widening;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Gives a query's rows the columns of a managed table. Columns and struct fields pair by name, and
 * a type changes only into one that holds every value of it.
 *
 * @param table its path, for messages
 */
record Fitting(String table, Expressions expressions) {
  /** The decimal digits that survive a trip through each floating-point type. */
  private static final int REAL_DIGITS = 6;

  private static final int DOUBLE_DIGITS = 15;

  /** An expression over the query's columns for each of the table's. */
  List<Expression> columns(List<Field> given, List<NumberedField> wanted) {
    return fields("", given, wanted);
  }

  private List<Expression> fields(String prefix, List<Field> given, List<NumberedField> wanted) {
    List<Field> known = NumberedField.fields(wanted);
    int[] positions = FieldMatching.match(known, given);
    Set<Integer> paired = Arrays.stream(positions).boxed().collect(Collectors.toSet());
    for (int i = 0; i < given.size(); i++) {
      if (!paired.contains(i)) {
        String name = given.get(i).name();
        throw new InlayException(
            ErrorCode.UNKNOWN_COLUMN,
            "%s has no column '%s', and COPY adds none.%s"
                .formatted(table, prefix + name, Suggestions.hint(name, Columns.names(known))));
      }
    }
    List<Expression> fitted = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      NumberedField field = wanted.get(i);
      String name = prefix + field.name();
      if (positions[i] >= 0) {
        fitted.add(
            fit(name, expressions.column(positions[i], given.get(positions[i]).type()), field));
      } else if (field.required() && field.fallback() == null) {
        throw new InlayException(
            ErrorCode.INVALID_ARGUMENT,
            "Column %s of %s is required, but the query lacks it".formatted(name, table));
      } else {
        fitted.add(expressions.constant(field.fallback(), field.type()));
      }
    }
    return fitted;
  }

  private Expression fit(String name, Expression value, NumberedField wanted) {
    DataType from = value.type();
    DataType to = wanted.type();
    if (from instanceof StructType struct && to instanceof StructType) {
      return new Derived(value, to, structs(fields(name + ".", struct.fields(), wanted.parts())));
    }
    if (from instanceof ListType list && to instanceof ListType) {
      Expression element = part(name + "[]", 0, list.element(), wanted);
      return new Derived(value, to, lists(all -> evaluate(element, List.of(all), all.size())));
    }
    if (from instanceof MapType map && to instanceof MapType) {
      Expression key = part(name + ".key", 0, map.key(), wanted);
      Expression mapped = part(name + ".value", 1, map.value(), wanted);
      return new Derived(value, to, lists(structs(List.of(key, mapped))));
    }
    if (!holds(to, from)) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "Column %s of %s is %s, which does not hold every %s. CAST it in the query"
              .formatted(name, table, to, from));
    }
    return from == SimpleType.TIME
        ? new Derived(value, to, times -> requireWithinDay(name, times))
        : expressions.cast(value, to);
  }

  private Expression part(String name, int position, DataType type, NumberedField whole) {
    return fit(name, expressions.column(position, type), whole.parts().get(position));
  }

  private static boolean holds(DataType to, DataType from) {
    if (Types.isFloating(to) && Types.isExactNumber(from)) {
      return Types.asDecimal(from).precision()
          <= (to == SimpleType.REAL ? REAL_DIGITS : DOUBLE_DIGITS);
    }
    return Widening.holds(to, from);
  }

  private static UnaryOperator<Vector> structs(List<Expression> fields) {
    return vector -> {
      StructVector structs = (StructVector) vector.flatten();
      List<Vector> fitted =
          fields.stream().map(field -> evaluate(field, structs.fields(), structs.size())).toList();
      return new StructVector(fitted, structs.nulls(), structs.size());
    };
  }

  private static UnaryOperator<Vector> lists(UnaryOperator<Vector> elements) {
    return vector -> {
      ListVector lists = (ListVector) vector.flatten();
      return new ListVector(
          lists.offsets(), elements.apply(lists.elements()), lists.nulls(), lists.size());
    };
  }

  private static Vector evaluate(Expression expression, List<Vector> columns, int size) {
    return expression.newEvaluator().evaluate(new Batch(columns, size));
  }

  private Vector requireWithinDay(String name, Vector times) {
    LongVector flat = (LongVector) times.flatten();
    for (int row = 0; row < flat.size(); row++) {
      if (flat.values()[row] >= Temporals.NANOS_PER_DAY && !flat.isNull(row)) {
        throw new InlayException(
            ErrorCode.OVERFLOW,
            "Column %s of %s takes only times before 24:00:00".formatted(name, table));
      }
    }
    return flat;
  }
}
