package dev.inlay.engine.aggregate;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds an aggregate function by its name and the types of its arguments. */
public final class Aggregates {
  /** Adds up partial counts. Only the planner calls it. */
  public static final String SUM_COUNTS = "sum_counts";

  private static final Set<String> NAMES =
      Set.of(
          "any_value",
          "avg",
          "bool_and",
          "bool_or",
          "count",
          "count_if",
          "every",
          "max",
          "mean",
          "min",
          "stddev",
          "stddev_pop",
          "stddev_samp",
          "sum",
          "var_pop",
          "var_samp",
          "variance");

  private Aggregates() {}

  /** The names that SQL may call, in lower case. */
  public static Set<String> names() {
    return NAMES;
  }

  /**
   * Takes one of the {@link #names} or {@link #SUM_COUNTS}. "count" with no argument counts rows.
   */
  public static AggregateFunction bind(String name, List<DataType> arguments) {
    String known = name.toLowerCase(Locale.ROOT);
    if (!NAMES.contains(known) && !known.equals(SUM_COUNTS)) {
      throw new InlayException(ErrorCode.UNKNOWN_FUNCTION, "Unknown aggregate function " + name);
    }
    if (known.equals("count")) {
      return new AggregateFunction(known, SimpleType.BIGINT, Count::new);
    }
    AggregateFunction function = arguments.size() == 1 ? bindUnary(known, arguments.get(0)) : null;
    if (function == null) {
      String types = String.join(", ", arguments.stream().map(DataType::toString).toList());
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "The aggregate " + known + " cannot be applied to (" + types + ")");
    }
    return function;
  }

  private static @Nullable AggregateFunction bindUnary(String name, DataType type) {
    return switch (name) {
      case "sum" -> sum(type);
      case SUM_COUNTS -> Types.isInteger(type) || type == SimpleType.NULL ? total(name, 0L) : null;
      case "count_if" -> isBoolean(type) ? total(name, null) : null;
      case "avg", "mean" -> average(name, type);
      case "min" -> choice(name, type, Preference.LEAST);
      case "max" -> choice(name, type, Preference.GREATEST);
      case "any_value" -> choice(name, type, Preference.FIRST);
      case "bool_and", "every" ->
          isBoolean(type) ? choice(name, SimpleType.BOOLEAN, Preference.LEAST) : null;
      case "bool_or" ->
          isBoolean(type) ? choice(name, SimpleType.BOOLEAN, Preference.GREATEST) : null;
      default -> isNumber(type) ? variance(name, type) : null;
    };
  }

  private static @Nullable AggregateFunction sum(DataType type) {
    if (Types.isFloating(type)) {
      return new AggregateFunction("sum", SimpleType.DOUBLE, () -> new FloatingSum(false));
    }
    DataType result = exactSumType(type);
    return result == null
        ? null
        : new AggregateFunction("sum", result, () -> new ExactSum(result, null));
  }

  private static @Nullable DataType exactSumType(DataType type) {
    if (type instanceof DecimalType decimal) {
      return new DecimalType(sumPrecision(decimal.precision()), decimal.scale());
    }
    if (!(type instanceof SimpleType simple)) {
      return null;
    }
    return switch (simple) {
      case BIGINT -> new DecimalType(Types.USUAL_PRECISION, 0);
      case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER -> SimpleType.BIGINT;
      case INTERVAL_MONTHS, INTERVAL_DAYS, INTERVAL_TIME -> simple;
      default -> null;
    };
  }

  /** The usual 38 digits, and beyond those room for ten billion of the largest value. */
  private static int sumPrecision(int precision) {
    return precision <= Types.USUAL_PRECISION
        ? Types.USUAL_PRECISION
        : Math.min(precision + 10, DecimalType.MAX_PRECISION);
  }

  private static AggregateFunction total(String name, @Nullable Long ofNoRows) {
    return new AggregateFunction(
        name, SimpleType.BIGINT, () -> new ExactSum(SimpleType.BIGINT, ofNoRows));
  }

  private static @Nullable AggregateFunction average(String name, DataType type) {
    if (isNumber(type)) {
      return new AggregateFunction(
          name,
          SimpleType.DOUBLE,
          Types.isFloating(type)
              ? () -> new FloatingSum(true)
              : () -> new ExactAverage(Types.scale(type)));
    }
    if (type == SimpleType.DATE || type == SimpleType.INTERVAL_DAYS) {
      DataType finer = type == SimpleType.DATE ? TimestampType.MICROS : SimpleType.INTERVAL_TIME;
      return new AggregateFunction(
          name, finer, () -> new TimeAverage(finer, Temporals.MICROS_PER_DAY));
    }
    // Months are left out: no type holds a part of one.
    boolean fine =
        type instanceof TimestampType
            || type == SimpleType.TIME
            || type == SimpleType.INTERVAL_TIME;
    return fine ? new AggregateFunction(name, type, () -> new TimeAverage(type, 1)) : null;
  }

  private static AggregateFunction choice(String name, DataType type, Preference preference) {
    boolean boxed = type.isNested() || type.representation() == Representation.BYTES;
    return new AggregateFunction(
        name,
        type,
        boxed ? () -> new BoxedChoice(type, preference) : () -> new NumberChoice(type, preference));
  }

  private static AggregateFunction variance(String name, DataType type) {
    return new AggregateFunction(
        name,
        SimpleType.DOUBLE,
        () -> new Variance(Types.scale(type), !name.endsWith("_pop"), name.startsWith("stddev")));
  }

  private static boolean isNumber(DataType type) {
    return Types.isNumber(type) || type == SimpleType.NULL;
  }

  private static boolean isBoolean(DataType type) {
    return type == SimpleType.BOOLEAN || type == SimpleType.NULL;
  }
}
